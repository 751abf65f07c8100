import { join } from "node:path";
import { scriptedModel } from "@weir/models";
import { createTextVectors } from "@weir/search";
import { openSqliteStore, storedVectors } from "@weir/store";
import { describe, expect, it } from "vitest";
import { defineAgent, printPlan, z } from "weir";
import { openWeir, take } from "../spine/harness.ts";
import { realEmbedder } from "../support/embedder.ts";
import { closedAfterTest, scratchFolder } from "../support/scratch.ts";
import { answer, call, greeter, openSession, question, textAgents, textOf } from "./agents.ts";

const embedder = await realEmbedder();

function office() {
  const sent: string[] = [];
  const agents = [
    greeter,
    defineAgent({
      name: "find-airport",
      description: "Finds the airport of a city",
      inputs: { city: z.string() },
      outputs: { airportId: z.string() },
      process: ({ city }) => ({ airportId: city.slice(0, 3).toUpperCase() }),
    }),
    defineAgent({
      name: "list-departures",
      description: "Lists the flights that depart from an airport",
      inputs: { airportId: z.string(), limit: z.int().default(2) },
      outputs: { text: z.string() },
      process: ({ airportId, limit }) => ({ text: `${limit} flights from ${airportId}` }),
    }),
    defineAgent({
      name: "send-email",
      description: "Sends an email",
      effect: "once",
      inputs: { email: z.email(), text: z.string() },
      outputs: { sent: z.boolean() },
      process: ({ email, text }) => ({ sent: sent.push(`${email}: ${text}`) > 0 }),
    }),
  ];
  return { agents, sent };
}

const steps = (...proposed: object[]) => ({ value: { steps: proposed } as never });
const promptOf = (request: { messages: readonly { content: string }[] }) =>
  request.messages.map(({ content }) => content).join("\n");

describe("an agent that writes", () => {
  const bookHotel = defineAgent({
    name: "book-hotel",
    description: "Reserves a hotel room in a city",
    effect: "once",
    inputs: { city: z.string() },
    outputs: { booking: z.string() },
    process: ({ city }) => ({ booking: city }),
  });
  const plan = async (request) => (await openWeir([greeter, bookHotel])).plan({ request });

  it.each(["Book a hotel in Paris", "Please reserve a room in Paris", "Can you book me a hotel in Paris?"])(
    "is planned for %j",
    async (request) => {
      const { steps } = (await plan(request)).plan;
      expect(Object.values(steps)).toMatchObject([{ agent: "book-hotel", inputs: { city: { value: "Paris" } } }]);
    },
  );

  it.each([
    "Cancel my hotel in Paris",
    "Cancel my booking of a hotel in Paris",
    "Cancel a hotel booking in Paris",
    "Is my hotel in Paris any good?",
    "Which hotel in Paris has a pool?",
    "Greet Ada in French, and then cancel the hotel room in Paris",
  ])("is not planned for %j, which only shares its topic", async (request) => {
    await expect(plan(request)).rejects.toMatchObject({
      code: "no_plan",
      message: expect.stringMatching(/"book-hotel" .* writes/),
    });
  });
});

describe("with no chat model", () => {
  it("wires agents port to port, with values from the request", async () => {
    const { agents, sent } = office();
    const session = await openSession(agents);
    expect((await session.ask({ request: "Greet Ada in French" })).outputs).toEqual({ greeting: "Bonjour, Ada" });
    const request =
      "Find the airport of Lisbon, list the departures with a limit of 5, and email them to ada@example.com";
    const running = session.ask({ request });
    expect((await answer(session, 1, true)).prompt).toContain("- Text: 5 flights from LIS");
    expect((await running).status).toBe("done");
    expect(sent).toEqual(["ada@example.com: 5 flights from LIS"]);
  });

  it("looks up an id that the request cannot know, and adds no write that it does not ask for", async () => {
    const { agent } = textAgents();
    const writers = [
      agent("book-flight", { description: "Books a flight", effect: "once" }),
      agent("cancel-flight", { description: "Cancels a flight booking", effect: "once" }),
    ];
    const weir = await openWeir([...office().agents, ...writers]);
    const planned = async (request: string) => Object.keys((await weir.plan({ request })).plan.steps);
    expect(await planned("List the departures in Lisbon")).toEqual(["find-airport", "list-departures"]);
    expect(await planned("Cancel my flight booking AB123")).toEqual(["cancel-flight"]);
  });

  it("does not take the owner of a value for the value", async () => {
    const weir = await openWeir(office().agents);
    const cityIn = async (request) => (await weir.plan({ request })).plan.steps["find-airport"].inputs.city;
    expect(await cityIn("Find the airport of the city of Lisbon")).toEqual({ value: "Lisbon" });
    expect(await cityIn("Find the airport of the city of customer Grace")).toEqual({ from: "input.city" });
    expect(await cityIn("Find the airport of Grace's city")).toEqual({ from: "input.city" });
  });

  it.each([
    ["Where is the parcel of order 1002?", "read", "TRK-1002 is in Oslo"],
    ["Say where the parcel is now, and look up the shipment of order 1002", "read", "TRK-1002 is in Oslo"],
    ["Where is the parcel of order 1002?", "once", undefined],
  ] as const)("looks up a missing value first, but only by reading: %s (%s)", async (request, effect, location) => {
    const session = await openSession([
      defineAgent({
        name: "parcel",
        description: "Where a parcel is now, by its tracking number",
        inputs: { tracking_number: z.string() },
        outputs: { location: z.string() },
        process: (inputs) => ({ location: `${inputs.tracking_number} is in Oslo` }),
      }),
      defineAgent({
        name: "shipment-lookup",
        description: "Looks up the tracking number of an order",
        effect,
        inputs: { order: z.string() },
        outputs: { table: z.object({ columns: z.array(z.string()), rows: z.array(z.array(z.string())) }) },
        process: ({ order }) => ({ table: { columns: ["tracking_number"], rows: [[`TRK-${order}`]] } }),
      }),
    ]);
    const asking = session.ask({ request, onMissing: "fail" });
    if (location) expect((await asking).outputs.location).toBe(location);
    else await expect(asking).rejects.toThrow('would leave out "order 1002"');
  });

  it("asks for a required value that the request lacks", async () => {
    const weir = await openWeir(office().agents);
    const { plan, questions } = await weir.plan({ request: "Greet Ada" });
    expect(plan.steps.greeter.inputs).toEqual({ person: { value: "Ada" }, language: { from: "input.language" } });
    expect(questions).toMatchObject([{ name: "language", schema: { type: "string" } }]);

    const session = await weir.sessions.create({});
    expect((await session.ask({ request: "Greet Ada", onMissing: "fail" })).error?.code).toBe("missing_input");
    expect((await session.ask({ request: "Greet Ada", input: { language: "fr" } })).outputs).toEqual({
      greeting: "Bonjour, Ada",
    });
    const running = session.ask({ request: "Greet Bob" });
    await answer(session, 1, { language: "fr" });
    expect((await running).outputs).toEqual({ greeting: "Bonjour, Bob" });
  });

  it.each([
    ["Find the airport of Paris and Berlin", ["PAR", "BER"]],
    ["Find the airports of Paris, Rome, and New York", ["PAR", "ROM", "NEW"]],
    ["Find the airport of Paris, France", ["PAR"]],
    ['Find the airport of "Trinidad and Tobago"', ["TRI"]],
    ["Greet Ada and Grace in French", ["Bonjour, Ada", "Bonjour, Grace"]],
  ])("serves each item of a list: %s", async (request, outputs) => {
    const session = await openSession(office().agents);
    expect(Object.values((await session.ask({ request })).outputs)).toEqual(outputs);
  });

  it.each([
    ["Find the airport of Paris or Berlin", "Berlin"],
    ["Find the airport of Paris and Berlin, and list the departures", "Berlin"],
    ["Greet Ada and Grace in French and German", "Grace"],
    ['Send the email "Hi" to ada@example.com and bob@example.com', "bob@example.com"],
  ])("declines a list that it would cut short: %s", async (request, lost) => {
    const weir = await openWeir(office().agents);
    await expect(weir.plan({ request })).rejects.toThrow(`takes "${lost}"`);
  });

  it.each(["text", "body"])(
    "asks for the %s to send where no agent gives what the request would send",
    async (port) => {
      const { agent } = textAgents();
      const inputs = { email: z.email(), [port]: z.string() };
      const weir = await openWeir([agent("send-email", { description: "Sends an email", effect: "once", inputs })]);
      const bound = async (request) => (await weir.plan({ request })).plan.steps["send-email"].inputs[port];
      expect(await bound("Get the weather in Oslo, and send it to ada@example.com")).toEqual({ from: `input.${port}` });
      expect(await bound('Take the note "Back at noon", and send it to ada@example.com')).toEqual({
        value: "Back at noon",
      });
    },
  );

  it("gives a whole list to an input that takes one", async () => {
    const { agent } = textAgents();
    const weir = await openWeir([
      agent("invite", { description: "Invites people", effect: "once", inputs: { emails: z.array(z.email()) } }),
    ]);
    const { plan } = await weir.plan({ request: "Invite ada@example.com and bob@example.com" });
    expect(plan.steps).toMatchObject({
      invite: { inputs: { emails: { value: ["ada@example.com", "bob@example.com"] } } },
    });
  });

  it("declines what no agent serves, and what it could only serve by dropping a part", async () => {
    const weir = await openWeir(office().agents);
    for (const [request, why] of [
      ["Bake a chocolate cake", /No agent serves/],
      ["Find me a cake recipe", /No agent serves/],
      ["Greet Ada in French 3 times", /"3".*WEIR_MODEL/],
      ["Greet the team in French except Ada", /"except Ada"/],
    ] as const) {
      await expect(weir.plan({ request })).rejects.toMatchObject({
        code: "no_plan",
        message: expect.stringMatching(why),
      });
    }
    const { plan } = await weir.plan({ request: "Greet Ada in French, but do not send an email" });
    expect(Object.keys(plan.steps)).toEqual(["greeter"]);
  });

  it("plans a follow-up in the session's context, and does not repeat a write unasked", async () => {
    const { agents, sent } = office();
    const session = await openSession(agents);
    await session.ask({ request: "Greet Ada in French" });
    expect((await session.ask({ request: "now in German" })).outputs).toEqual({ greeting: "Hello, Ada" });
    expect((await session.ask({ request: "and Grace" })).outputs).toEqual({ greeting: "Hello, Grace" });

    await Promise.all([session.ask({ request: 'Send the email "Hi" to ada@example.com' }), answer(session, 1, true)]);
    const running = session.ask({ request: "and to bob@example.com" });
    expect((await answer(session, 2, { action: "reject" })).prompt).toMatch(/send-email act again/);
    expect((await running).status).toBe("cancelled");
    expect(sent).toEqual(["ada@example.com: Hi"]);
  });

  it("shows the plan, takes a change and an edit, and refuses an edit that is not valid", async () => {
    const session = await openSession(office().agents);
    const running = session.ask({ request: "Greet Ada in French", mode: "interactive" });
    expect((await answer(session, 1, { action: "change", change: "make it German" })).prompt).toContain('"French"');
    const { prompt, value } = await answer(session, 2, { action: "edit", plan: { steps: { x: { agent: "greter" } } } });
    expect(prompt).toContain('"German"');
    expect((await question(session, 3)).prompt).toContain('Did you mean "greeter"?');
    await answer(session, 3, JSON.parse(JSON.stringify(value).replace("Ada", "Grace").replace("approve", "edit")));
    expect((await running).outputs).toEqual({ greeting: "Hello, Grace" });
  });

  it("plans user messages only where it has joined", async () => {
    const session = await (await openWeir([greeter])).sessions.create({ agents: ["task-planner"] });
    await session.post({ value: "Greet Ada in French", tags: ["user"] });
    expect((await take(session, "run.finished"))[0].value).toMatchObject({ outputs: { greeting: "Bonjour, Ada" } });
  });
});

describe("learning", () => {
  const twins = () => {
    const { agent, failing } = textAgents();
    const description = "Summarises a report";
    return { agent, failing, description, request: "Summarise the report" };
  };

  it("plans a request close to a known one, until told to forget", async () => {
    const weir = await openWeir(office().agents);
    const hello = { agent: "greeter", inputs: { person: { value: "Ada" }, language: { value: "fr" } }, retries: 2 };
    await weir.plans.learn([{ request: "Welcome Ada aboard", plan: { steps: { hello } } }]);
    const { plan } = await weir.plan({ request: "Welcome Grace Hopper aboard" });
    expect(plan.steps.hello).toMatchObject({
      inputs: { person: { value: "Grace Hopper" }, language: { value: "fr" } },
      retries: 2,
    });
    expect(await weir.plans.forget()).toEqual({ forgotten: 1 });
    await expect(weir.plan({ request: "Welcome Grace Hopper aboard" })).rejects.toMatchObject({ code: "no_plan" });
  });

  it.skipIf(!embedder)("keeps no vector of a request that it has forgotten", async () => {
    const dataDir = scratchFolder();
    const weir = await openWeir(office().agents, { dataDir, embedding: true });
    const plan = {
      steps: { hello: { agent: "greeter", inputs: { person: { value: "Ada" }, language: { value: "fr" } } } },
    };
    const [kept, gone] = ["Welcome Ada aboard", "Welcome Zebulon aboard, and wish him a pleasant voyage"];
    const others = Array.from({ length: 20 }, (_, deck) => `Say hello to Ada on deck ${deck}`);
    await weir.plans.learn([kept, gone, ...others].map((request) => ({ request, plan })));
    await weir.plans.forget({ request: gone });
    await weir.close();

    const store = closedAfterTest(await openSqliteStore({ path: join(dataDir, "store.sqlite") }));
    const options = { embedder: async () => embedder, vectors: storedVectors(store), tenant: "default" };
    const vectors = createTextVectors({ ...options, name: "task-planner.texts" });
    await vectors.ofDocuments([kept]);
    expect(vectors.embedded).toBe(0);
    const traces = [gone, "Welcome Zebulon aboard, and", "wish him a pleasant voyage", "Zebulon", "zebulon", "voyage"];
    await vectors.ofDocuments(traces);
    expect(vectors.embedded).toBe(traces.length);
  });

  it("turns to another agent after a thumbs down", async () => {
    const { agent, description, request } = twins();
    const weir = await openWeir([agent("north", { description }), agent("south", { description })]);
    const run = await (await weir.sessions.create({})).ask({ request });
    await weir.plans.feedback({ run: run.id, verdict: "down" });
    const used = [run.plan, (await weir.plan({ request })).plan].flatMap((plan) => Object.keys(plan?.steps ?? {}));
    expect(used.sort()).toEqual(["north", "south"]);
    await expect(weir.plans.feedback({ run: "other", verdict: "up" })).rejects.toMatchObject({ code: "not_found" });
  });

  it("holds a failure against the step's agent", async () => {
    const { agent, failing, description, request } = twins();
    const weir = await openWeir([
      failing("report-summariser", { description }),
      agent("report-digest", { description: `${description} too` }),
    ]);
    const planned = async () =>
      Object.values((await weir.plan({ request: "Summarise my report for today" })).plan.steps).map(
        ({ agent }) => agent,
      );
    expect(await planned()).toEqual(["report-summariser"]);
    await (await weir.sessions.create({})).ask({ request });
    await expect.poll(planned, { timeout: 30_000 }).toEqual(["report-digest"]);
  });
});

describe("with a chat model", () => {
  it("sends what the check finds back for a repair, and inserts a transformation where types differ", async () => {
    const airport = { id: "a", agent: "find-airport", inputs: { city: "Oslo" } };
    const departures = (airportId: string) => ({
      id: "b",
      agent: "list-departures",
      inputs: { airportId, limit: "4" },
    });
    const model = scriptedModel({
      replies: [steps(airport, departures("$a.airport")), steps(airport, departures("$a.airportId"))],
    });
    const session = await openSession(office().agents, { models: [model], strategy: "model" });
    const run = await session.ask({ request: "Four departures from the airport of Oslo" });
    expect(promptOf(model.requests[1])).toContain('Did you mean "airportId"?');
    expect(printPlan(run.plan as never)).toContain('limit: transform("4")');
    expect(run.outputs).toEqual({ text: "4 flights from OSL" });
  });

  it("gives up after a bounded number of repairs", async () => {
    const model = scriptedModel({
      replies: () => steps({ id: "a", agent: "greeter", inputs: { person: "$z.name", language: "fr" } }),
    });
    const weir = await openWeir([greeter], { models: [model], strategy: "model" });
    await expect(weir.plan({ request: "Greet Ada" })).rejects.toMatchObject({ code: "no_plan" });
    expect(model.requests).toHaveLength(3);
  });

  it("may run a step for each item of a list", async () => {
    const each = { id: "a", agent: "greeter", inputs: { person: ["Ada", "Ada"], language: "fr" }, each: "person" };
    const model = scriptedModel({ replies: [steps(each)] });
    const session = await openSession([greeter], { models: [model] });
    expect((await session.ask({ request: "Greet Ada 2 times in French" })).outputs).toEqual({
      greeting: ["Bonjour, Ada", "Bonjour, Ada"],
    });
  });

  it("reads every request, and where it fails the caller hears why", async () => {
    const model = scriptedModel({ replies: () => "I cannot help with that." });
    const weir = await openWeir([greeter], { models: [model] });
    await expect(weir.plan({ request: "Greet Ada in French" })).rejects.toThrow(/"scripted" does not fit its schema/);
  });
});

it("uses a saved plan like any agent", async () => {
  const weir = await openWeir([textAgents().agent("a")]);
  const plan = {
    description: "Polishes a draft",
    steps: { one: call("a", "input"), two: call("a", "one") },
    outputs: textOf("two"),
  };
  await weir.plans.save({ name: "polisher", plan });
  const run = await (await weir.sessions.create({})).ask({ request: 'Polish the draft "hi"' });
  expect(run.outputs).toEqual({ text: "hi>a>a" });
});
