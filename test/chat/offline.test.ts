/** The offline decider, on a vet's surgery. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { createWeir, defineAgent, z } from "weir";

const folder = mkdtempSync(join(tmpdir(), "weir-offline-"));
const files = {
  "surgery/owners.csv": "id,name,town\n1,Ines Berg,Tromso\n2,Olav Dahl,Bergen\n",
  "surgery/visits.csv": `id,owner_id,visit_date,status,total,sample_code
701,1,2031-01-05,finished,80.5,LAB-11
702,1,2031-02-11,finished,45.25,LAB-12
703,1,2031-03-20,booked,30.0,
704,2,2031-02-02,finished,120.0,LAB-14
`,
  "handbook/care.md": `# Care\n\n## Fasting\nDogs must fast for 12 hours before an operation. Rabbits must not fast.\n
## Home calls\nA home call costs 60 EUR. We make no home calls on Sundays.\n`,
};
for (const [name, text] of Object.entries(files)) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), text);
}

const calls = [];
const agent = (name, description, inputs, effect, result) =>
  defineAgent({
    name,
    description,
    inputs,
    effect,
    outputs: { result: z.string() },
    process(given) {
      calls.push([name, ...Object.values(given)].join(" ").trim());
      return { result };
    },
  });
const visit_id = z.int();
const agents = [
  agent("time-visit", "Times a visit", { visit_id }, "read", "20 minutes"),
  agent("print-invoice", "Prints an invoice", { visit: z.string() }, "read", "printed"),
  agent("explain-status", "Explains a status", { status: z.string() }, "read", "explained"),
  agent("pollen", "Gives the pollen count of a town", { town: z.string() }, "read", "low"),
  agent(
    "trace-sample",
    "Traces a lab sample, and says where it is",
    { sample_code: z.string() },
    "read",
    "in the fridge",
  ),
  agent("discount-visit", "Discounts a visit", { visit_id, amount: z.number().optional() }, "once", "discounted"),
  agent("move-visit", "Moves a visit to a date", { visit_id, date: z.iso.date() }, "once", "moved"),
  agent(
    "dose",
    "Calculates the dose for a weight",
    { weight: z.number(), species: z.enum(["dog", "cat"]) },
    "read",
    "2 ml",
  ),
];
const weir = await createWeir({ dataDir: join(folder, "data"), config: false, embedding: false, agents });
for (const name of ["surgery", "handbook"]) await weir.sources.add({ name, url: join(folder, name) });
afterAll(async () => {
  await weir.close();
  rmSync(folder, { recursive: true });
});

/** The last reply of a conversation, and the calls that it all made. */
async function talk(...messages) {
  const session = await weir.sessions.create({ timeZone: "Asia/Tokyo" });
  const replies = [];
  calls.length = 0;
  for (const message of messages) replies.push(await session.chat({ message, now: "2031-03-09T23:30:00Z" }));
  return { ...replies.at(-1), calls: calls.toSorted() };
}

describe("a request for an agent", () => {
  it("is edited by a follow-up, which says so", async () => {
    const reply = await talk("Calculate the dose for a dog with a weight of 12", "sorry, I meant 14");
    expect(reply.calls).toEqual(["dose 12 dog", "dose 14 dog"]);
    expect(reply.text).toMatch(/^Following on .*weight of 14.*2 ml$/);
  });

  it("asks for a missing value, and counts a day from the session's own", async () => {
    expect(await talk("Move visit 703")).toMatchObject({ kind: "question", text: "What is the date?" });
    expect((await talk("Move visit 703", "tomorrow", "yes")).calls).toEqual(["move-visit 703 2031-03-11"]);
  });

  it("lets the person move on from its question", async () => {
    const reply = await talk("Discount a visit", "trace sample LAB-11", "702");
    expect(reply.kind).not.toBe("confirm");
    expect(reply.calls).toEqual(["trace-sample LAB-11"]);
  });

  it("works out a share of the row's total", async () => {
    expect((await talk("Discount 20% of visit 702", "yes")).calls).toEqual(["discount-visit 702 9.05"]);
  });

  it("takes 'it' for the row of the last call", async () => {
    expect((await talk("Discount visit 701", "no", "move it to 2031-04-01", "yes")).calls).toEqual([
      "move-visit 701 2031-04-01",
    ]);
  });

  it.each(["Discount visit 701 if the dog is well", "Should we discount visit 701?", "Do not discount visit 701"])(
    "offers no write for %j",
    async (message) => expect((await talk(message)).kind).not.toBe("confirm"),
  );
});

describe("a request that names rows", () => {
  it.each([
    [["Where is the sample of visit 701?"], ["LAB-11"]],
    [
      ["Where is the sample of visit 701?", "and 704?"],
      ["LAB-11", "LAB-14"],
    ],
    [["Trace all finished visits of Ines Berg"], ["LAB-11", "LAB-12"]],
    [["List the visits of Ines Berg", "trace the second one"], ["LAB-12"]],
  ])("calls the agent with their column: %j", async (messages, codes) => {
    expect((await talk(...messages)).calls).toEqual(codes.map((code) => `trace-sample ${code}`));
  });

  it.each(["List Ines Berg's visits", "show visit 701", "Top 2 visits by total"])(
    "calls no agent for %j",
    async (message) => {
      expect(await talk(message)).toMatchObject({ kind: "answer", calls: [] });
    },
  );

  it("gives an input the column of the row that a name stands for", async () => {
    expect((await talk("pollen count for Olav Dahl")).calls).toEqual(["pollen Bergen"]);
    expect((await talk("pollen count for Narvik")).calls).toEqual(["pollen Narvik"]);
  });

  it("is checked in the same way where a request is planned by itself", async () => {
    const planned = async (request) => Object.values((await weir.plan({ request })).plan.steps)[0].inputs;
    expect(await planned("pollen count for Ines Berg")).toEqual({ town: { value: "Tromso" } });
    expect(await planned("pollen count for Narvik")).toEqual({ town: { value: "Narvik" } });
    const ask = async (request) => (await weir.sessions.create()).ask({ request });
    calls.length = 0;
    await expect(ask("Print the invoice for Olav Dahl")).rejects.toMatchObject({ code: "no_plan" });
    await expect(ask("Explain the status of Olav Dahl")).rejects.toThrow(/"Olav Dahl" is no "status"/);
    expect((await talk("Print the invoice for Olav Dahl")).calls).toEqual([]);
    await ask('Print the invoice for "Olav Dahl"');
    expect(calls).toEqual(["print-invoice Olav Dahl"]);
  });

  it("follows up no older answer once a question has gone unanswered", async () => {
    const reply = await talk("List the visits of Ines Berg", "which owners were grumpy?", "only finished");
    expect(reply).toMatchObject({ kind: "decline", tables: [] });
  });

  it.each([
    ["which visits were noisy?", "how many of them were Olav Dahl's?"],
    ["List the visits of Ines Berg", "which visits were noisy?", "how many of those visits are finished?"],
    ["List the visits of Ines Berg", "which visits were noisy?", "what is their average total?"],
    ["hello", "how many of them are finished?"],
  ])("does not drop or guess a reference to rows that were never shown: %s, %s", async (...messages) => {
    expect(await talk(...messages)).toMatchObject({ text: expect.stringContaining("refers to"), tables: [] });
  });

  it("follows up an answer where a declined follow-up is reworded", async () => {
    const asked = ["List the visits of Ines Berg", "how many of them are truly finished?"];
    expect((await talk(...asked, "how many of them are finished?")).tables[0].rows).toEqual([[2]]);
  });

  it("says which row has no such value", async () => {
    const { text, calls } = await talk("List the visits of Ines Berg", "trace them");
    expect([text, calls.length]).toEqual([expect.stringContaining("no sample code for 703"), 2]);
  });

  it("asks which, where one is meant and several fit", async () => {
    expect(await talk("Discount the visit of Ines Berg")).toMatchObject({ kind: "question", calls: [] });
  });

  it("writes to the row that was shown, and not after a question that it declined", async () => {
    const list = "List the visits of Ines Berg";
    expect((await talk(list, "discount the last one", "yes")).calls).toEqual(["discount-visit 703"]);
    expect((await talk(list, "which of those were stressful?", "discount the first one")).kind).toBe("question");
  });
});

describe("a message with several parts", () => {
  it("serves each, and names the one that it cannot", async () => {
    const reply = await talk("Trace sample LAB-12, then discount visit 702 and phone the owner");
    expect(reply).toMatchObject({ kind: "confirm", calls: ["trace-sample LAB-12"] });
    expect(reply.text).toMatch(/in the fridge.*cannot do this part: "phone the owner".*702/s);
  });

  it("says that a part was left because of its condition", async () => {
    const reply = await talk("Trace sample LAB-12 and discount visit 702 if it is in the fridge");
    expect(reply.text).toMatch(/in the fridge.*cannot do this part.*cannot act on a condition/s);
  });

  it("does not split off words that qualify a write", async () => {
    expect((await talk("Discount visit 702. Only the medicine.")).kind).toBe("decline");
  });
});

describe("a question for the documents", () => {
  it("is not followed by a fragment that the data would read afresh", async () => {
    expect(await talk("how much is a home call", "and in Bergen?")).toMatchObject({ kind: "decline", tables: [] });
  });

  it.each([
    ["How long do dogs fast before an operation?", "12 hours", "Fasting"],
    ["how much is a home call", "60 EUR", "Home calls"],
    ["What's the policy on fasting?", "Rabbits must not", "Fasting"],
  ])("is answered with a citation: %s", async (message, words, heading) => {
    const { kind, text, citations } = await talk(message);
    expect([kind, text]).toEqual(["answer", expect.stringMatching(new RegExp(`${words}.*\\[1\\]`))]);
    expect(citations).toMatchObject([{ ref: 1, file: "care.md", heading: expect.stringContaining(heading) }]);
  });

  it.each([
    "How long do cats fast before an operation?",
    "How long is a home call?",
    "How many home calls did we make?",
  ])("is declined where a passage is only on its subject: %s", async (message) =>
    expect(await talk(message)).toMatchObject({ kind: "decline", citations: [] }),
  );
});

describe("a question that is too unsure to answer", () => {
  const doubtful = "how much did clients in Bergen spend?";

  it("is offered back, and answered on a yes", async () => {
    expect(await talk(doubtful)).toMatchObject({ kind: "question", tables: [], suggestions: ["Yes"] });
    expect((await talk(doubtful, "yes please")).tables[0].rows).toEqual([[120]]);
    expect((await talk(doubtful, "yes", "and in Tromso?")).tables[0].rows).toEqual([[155.75]]);
  });

  it("is dropped on a no, or once the user has moved on", async () => {
    expect((await talk(doubtful, "no")).tables).toEqual([]);
    expect((await talk(doubtful, "how many owners?", "yes")).text).toBe("Nothing is waiting for a confirmation.");
  });

  it("runs the reading that is picked by its position or its words", async () => {
    const asked = ["owners in Bergen", "show the names of the owners"];
    const { kind, suggestions } = await talk(...asked);
    expect([kind, suggestions.length]).toEqual(["question", 2]);
    const [first, second] = [await talk(...asked, suggestions[0]), await talk(...asked, "the second one")];
    expect([first, second].map(({ tables }) => tables[0].rows.length).toSorted()).toEqual([1, 2]);
    expect((await talk(...asked, "yes")).tables).toEqual([]);
  });
});

it("does not take a lone word after an unanswered question for a question of its own", async () => {
  expect(await talk("how many grumpy cats has Ines Berg?", "Olav?")).toMatchObject({ kind: "decline", tables: [] });
  expect((await talk("how many grumpy cats has Ines Berg?", "how many visits")).tables[0].rows).toEqual([[4]]);
});
