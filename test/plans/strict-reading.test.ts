import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { createWeir, defineAgent, z } from "weir";

const calls = [];
const agent = (name, description, inputs, effect = "read") =>
  defineAgent({
    name,
    description,
    inputs,
    effect,
    outputs: { done: z.boolean() },
    process: (given) => ({ done: calls.push({ [name]: given }) > 0 }),
  });
const [id, text] = [z.int(), z.string()];
const currency = z.enum(["JPY", "GBP", "USD"]);
const agents = [
  agent("cancel-booking", "Cancels a booking", { booking_id: z.number(), reason: text.optional() }, "once"),
  agent(
    "credit-guest",
    "Credits a guest, fully or partly",
    { guest_id: id, amount: z.number().optional().describe("In USD") },
    "once",
  ),
  agent("set-nickname", "Changes the nickname of a guest", { guest_id: id, nickname: text }, "idempotent"),
  agent("welcome", "Welcomes a person in their language", { person: text, language: z.enum(["Polish", "Dutch"]) }),
  agent("tides", "Gives the tide times for a city", { city: text }),
  agent("exchange", "Exchanges money", { amount: z.number(), from: currency, to: currency }),
  agent("room-lookup", "Looks up the room number of a booking", { booking: text }),
  agent("find-car", "Finds a parked car", { tag: text }),
  agent("hire-bike", "Hires a bike", { guest: text, model: text }, "once"),
  agent("free-rooms", "Lists the vacant suites on a date", { date: z.iso.date() }),
];

const dataDir = mkdtempSync(join(tmpdir(), "weir-"));
const weir = await createWeir({ dataDir, config: false, embedding: false, agents });
afterAll(async () => {
  await weir.close();
  rmSync(dataDir, { recursive: true });
});

/** The calls that `ask` would make. A guess makes none. */
async function planned(request) {
  const draft = await weir
    .plan({ request })
    .catch((error) => (error.code === "no_plan" ? undefined : Promise.reject(error)));
  if (!draft || draft.leftOut) return [];
  return Object.values(draft.plan.steps).map(({ agent, inputs }) => ({
    [agent]: Object.fromEntries(Object.entries(inputs).map(([port, { value = "?" }]) => [port, value])),
  }));
}

it.each([
  ["Could you cancel booking #77?", { "cancel-booking": { booking_id: 77 } }],
  ["cancel booking number 77, the guest is ill", { "cancel-booking": { booking_id: 77, reason: "the guest is ill" } }],
  ["Cancel a booking", { "cancel-booking": { booking_id: "?" } }],
  ["Cancel booking 9007199254740993", { "cancel-booking": { booking_id: "9007199254740993" } }],
  ["Credit $1,200.50 to guest 4", { "credit-guest": { guest_id: 4, amount: 1200.5 } }],
  ["Update the nickname of guest 4 to Big Al", { "set-nickname": { guest_id: 4, nickname: "Big Al" } }],
  ["how many yen is 30 pounds?", { exchange: { amount: 30, from: "GBP", to: "JPY" } }],
  ["Exchange 5 to USD", { exchange: { amount: 5, from: "?", to: "USD" } }],
  ["What's the room number of booking 12?", { "room-lookup": { booking: "12" } }],
  ["vacant suites on 3 March 2031", { "free-rooms": { date: "2031-03-03" } }],
  ["tide times in bergen please", { tides: { city: "bergen" } }],
])("plans %j", async (request, call) => {
  expect(await planned(request)).toEqual([call]);
});

it("gives plain words to one of several text inputs only where the wording ties them to it", async () => {
  expect(await planned("Hire a bike for ada")).toEqual([{ "hire-bike": { guest: "ada", model: "?" } }]);
  expect(await planned("Hire a bike with bright lamps")).toEqual([]);
});

it("gives each value to the clause that states it", async () => {
  expect(await planned("Welcome Ines in Dutch and give the tide times for Bergen")).toEqual([
    { welcome: { person: "Ines", language: "Dutch" } },
    { tides: { city: "Bergen" } },
  ]);
});

it.each([
  "Did we cancel booking 77?",
  "cancel booking 77?",
  "Can I cancel booking 77",
  "cancelled booking 77",
  "Don't cancel booking 77",
  "Never cancel booking 77",
  "Cancel booking 77 if it rains",
  "Cancel booking 77 tomorrow",
  "Cancel booking 77 or 78",
  "Cancel booking 77, but only the second night",
  "Cancel booking 77 and call the guest",
  "Cancel booking 77, call the guest",
  "Cancel invoice 77",
  "Cancel bookings in 2026",
  "Cancel all bookings",
  "cancel fee for booking 77",
  "Credit guest 4 partly",
  "Credit half to guest 4",
  "Credit 10% to guest 4",
  "Credit 20 GBP to guest 4",
  "Update the nickname of guest 4 to Al unless he objects",
  "Welcome Ines in Dutch, then renew my membership",
  "tide times in bergen next week",
  "What were the tide times in Bergen?",
  "number of bookings in 2026",
  "price of booking 12",
  "show booking 12",
  "find the van",
  "Find Ines's car",
  "vacant suites next week",
])("has no plan to run for %j", async (request) => {
  expect(await planned(request)).toEqual([]);
});

it("runs nothing of a guess, and says which words it would leave out", async () => {
  const request = "Welcome Ines in Dutch, then renew my membership";
  expect((await weir.plan({ request })).leftOut).toEqual(["renew my membership"]);
  await expect((await weir.sessions.create()).ask({ request })).rejects.toThrow('leave out "renew my membership"');
  expect(calls).toEqual([]);
});

it("adapts an accepted plan only where every other word is the same", async () => {
  const steps = (inputs) => ({ steps: { a: { agent: "credit-guest", inputs } } });
  await weir.plans.learn([
    { request: "Compensate guest 4", plan: steps({ guest_id: { value: 4 } }) },
    { request: "Give half back to guest 4", plan: steps({ guest_id: { value: 4 }, amount: { value: 60 } }) },
  ]);
  expect(await planned("compensate guest 5")).toEqual([{ "credit-guest": { guest_id: 5 } }]);
  for (const request of ["Compensate guest 5?", "Compensate guest 5 later", "Give half back to guest 5"]) {
    expect(await planned(request), request).toEqual([]);
  }
});
