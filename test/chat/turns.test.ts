import { describe, expect, it } from "vitest";
import { defineAgent, WeirError, z } from "weir";
import { openLibrary, plan, promptOf, tool, waive } from "./library.ts";

const LOANS_OF_INES = { id: "r1", sql: "SELECT id, title FROM desk.loans WHERE member = 'Ines' ORDER BY id" };

describe("a turn with a model", () => {
  it("shows the model the instructions, the user, the local date, the agents and the tables", async () => {
    const { say, model } = await openLibrary(["Hello!"]);
    expect(await say("hi")).toMatchObject({ kind: "answer", text: "Hello!", tables: [], citations: [], runs: [] });
    for (const part of [
      "front desk",
      '"kim"',
      "Monday 2031-03-10",
      "waive-fine (writes)",
      "desk.loans",
      '"North"',
      "fines.md",
    ])
      expect(promptOf(model.requests[0])).toContain(part);
  });

  it("goes from rows to an agent for each in two model calls, and streams the reply", async () => {
    const locate = { id: "r2", agent: "locate-book", each: "r1", inputs: { title: { $from: "r1.title" } } };
    const { say, model } = await openLibrary([
      plan({ ...LOANS_OF_INES, hide: true }, locate),
      "Ines has 2 books. They are listed below.",
    ]);
    const chunks: string[] = [];
    const reply = await say("Where are Ines's books?", { onText: (chunk) => chunks.push(chunk) });
    expect(reply.tables).toEqual([
      {
        columns: ["title", "shelf"],
        rows: [
          ["Dune", "D wing"],
          ["Emma", "E wing"],
        ],
      },
    ]);
    expect(chunks).toEqual(["Ines has 2 books.", " They are listed below."]);
    expect(model.requests).toHaveLength(2);
    expect(reply.runs.map(({ status }) => status)).toEqual(["done", "done", "done"]);
    expect(reply.usage.costUsd).toBeGreaterThan(0);
  });

  it("gives a later turn the earlier ones, and their results by name, after an unchanged first message", async () => {
    const followUp = plan({ id: "r2", sql: "SELECT title FROM r1 WHERE id > 501" });
    const { say, model } = await openLibrary([plan(LOANS_OF_INES), "Here they are.", followUp, "Only Emma."]);
    await say("What has Ines borrowed?");
    expect((await say("and the newer of those?")).tables).toEqual([{ columns: ["title"], rows: [["Emma"]] }]);
    expect(promptOf(model.requests[2])).toMatch(
      /What has Ines borrowed\?[\s\S]*Here they are[\s\S]*r1 = SELECT[\s\S]*502, "Emma"[\s\S]*next free id is r2/,
    );
    expect(model.requests[2].messages[0]).toEqual(model.requests[0].messages[0]);
  });

  it("joins a row, a passage and today's date, and cites the passage", async () => {
    const late = { id: "r1", sql: "SELECT DATE '2031-03-10' - due AS days_late FROM desk.loans WHERE id = 504" };
    const { say } = await openLibrary([
      plan(late, { id: "r2", search: "grace period" }),
      "No. Loan 504 is 9 days late, and the grace is 6 days [1].",
    ]);
    expect(await say("Is loan 504 still in its grace period?")).toMatchObject({
      text: expect.stringContaining("6 days [1]"),
      tables: [{ rows: [[9]] }],
      citations: [{ ref: 1, source: "handbook", file: "fines.md", text: expect.stringContaining("first 6 days") }],
    });
  });

  it("queries the lists and records in an agent's result", async () => {
    const Receipt = z.object({ lines: z.array(z.object({ item: z.string(), price: z.number() })) });
    const lines = [
      { item: "Card", price: 1.5 },
      { item: "Bag", price: 2 },
    ];
    const receipt = defineAgent({ name: "receipt", outputs: { body: Receipt }, process: () => ({ body: { lines } }) });
    const steps = [
      { id: "r1", agent: "receipt", hide: true },
      { id: "r2", sql: "SELECT lines FROM r1" },
      { id: "r4", sql: "SELECT e.value->>'item' FROM r1, json_each(lines) e ORDER BY 1" },
    ];
    const { say, model } = await openLibrary([plan(...steps), "See below."], { agents: [receipt] });
    expect((await say("my receipt")).tables.map(({ rows }) => rows)).toEqual([[[lines]], [["Bag"], ["Card"]]]);
    expect(promptOf(model.requests[0])).toContain("gives: lines");
  });

  it("adds a chart to one measure by name", async () => {
    const { say } = await openLibrary([
      plan({ id: "r1", sql: "SELECT member, sum(fine) AS fines FROM desk.loans GROUP BY 1" }),
      "See below.",
    ]);
    expect((await say("fines by member")).chart).toMatchObject({ mark: "bar" });
  });

  it("hands a failed step and a malformed call back to the model", async () => {
    const locate = { id: "r2", agent: "locate-book", inputs: { title: "Ulysses" } };
    const replies = [
      tool("locate-book", {}),
      plan({ id: "r1", sql: "SELECT nope FROM desk.loans" }, locate),
      tool("decline", { text: "It is lost." }),
    ];
    const { say, model } = await openLibrary(replies);
    expect(await say("Where is Ulysses?")).toMatchObject({ kind: "decline", text: "It is lost." });
    expect(promptOf(model.requests[2])).toMatch(/no tool "locate-book"[\s\S]*r1: FAILED.*nope[\s\S]*r2: FAILED.*lost/);
  });

  it("finds what a large registry's context lacks", async () => {
    const filler = Array.from({ length: 60 }, (_, n) => ({
      name: `meter-${n}`,
      description: `Reads meter ${n}. ${"It is in the cellar. ".repeat(30)}`,
    }));
    const { weir, say, model } = await openLibrary([
      plan({ id: "r1", find: "shelf of a book" }),
      tool("ask_user", { text: "Which book?" }),
    ]);
    await weir.agents.register(filler);
    expect(await say("read the meter")).toMatchObject({ kind: "question", text: "Which book?", tables: [] });
    expect(promptOf(model.requests[0])).not.toContain("locate-book");
    expect(model.requests[1].messages.at(-1)?.content).toContain("locate-book");
  });

  it("keeps an application to its own agents and sources", async () => {
    const applications = {
      kiosk: { instructions: "You run the kiosk.", agents: ["locate-book"], sources: ["handbook"] },
    };
    const steps = [LOANS_OF_INES, { id: "r2", agent: "send-letter", inputs: { member: "Pia" } }];
    const { weir, model } = await openLibrary([plan(...steps), "I cannot."], { applications });
    const reply = await (await weir.sessions.create({ application: "kiosk" })).chat({ message: "Write to Pia" });
    expect(reply).toMatchObject({ kind: "answer", tables: [] });
    expect(promptOf(model.requests[0])).toContain("You run the kiosk.");
    expect(promptOf(model.requests[0])).not.toMatch(/desk\.loans|send-letter/);
    expect(promptOf(model.requests[1])).toMatch(/r1: FAILED[\s\S]*r2: FAILED. There is no agent/);
  });
});

describe("a figure that is in no result", () => {
  it("is never shown, and the model may mend it", async () => {
    const sum = plan({ id: "r2", sql: "SELECT sum(fine) AS fines FROM desk.loans" });
    const { say } = await openLibrary([
      plan(LOANS_OF_INES),
      "Ines has 2 loans! All fines come to 31.40 EUR. Bye.",
      sum,
      "All fines come to 24.75 EUR.",
    ]);
    let streamed = "";
    const { text } = await say("Loans of Ines, and all fines?", { onText: (chunk) => (streamed += chunk) });
    expect([text, streamed]).toEqual(Array(2).fill("Ines has 2 loans!\n\nAll fines come to 24.75 EUR."));
  });

  it("is withheld where the model insists, as is a citation of nothing", async () => {
    const { say } = await openLibrary(() => "We hold 8,412 books. The handbook says so [3].");
    const reply = await say("How many books?");
    expect(reply).toMatchObject({ kind: "decline", error: { code: "unsupported_figure" } });
    expect(JSON.stringify(reply)).not.toMatch(/8,412|\[3\]/);
  });
});

it("never shows a model's claim of an action that it did not take, and lets it plan the action", async () => {
  const { say, writes } = await openLibrary(["Sure. I've waived the fine on loan 503.", plan(waive("r1", 503, 18.25))]);
  const reply = await say("Drop the fine on loan 503");
  expect([reply.kind, writes]).toEqual(["confirm", []]);
  expect(reply.text).not.toContain("waived");
});

describe("beside a model's claim in any language, the reply states", () => {
  const CLAIM = "Erledigt, die Gebühr ist erlassen.";

  it("that a write was not done where the user said no", async () => {
    const { say } = await openLibrary([plan(waive("r1", 503, 5)), CLAIM]);
    await say("Erlass 5 auf 503");
    expect((await say("no")).text).toBe(`${CLAIM}\n\nNot done: Waive fine`);
  });

  it("that a write was not done where the policy refused it", async () => {
    const policy = { rules: [{ name: "never", agent: "waive-fine", decision: "deny" }] };
    const { say } = await openLibrary([plan(waive("r1", 503, 5)), CLAIM], { policy });
    expect((await say("Erlass 5 auf 503")).text).toBe(`${CLAIM}\n\nNot done: Waive fine`);
  });

  it("which writes were made where another was skipped", async () => {
    const letter = { id: "r3", agent: "send-letter", inputs: { member: "Pia" }, when: "r2.is_due" };
    const due = { id: "r2", sql: "SELECT false AS is_due" };
    const { say } = await openLibrary([plan(waive("r1", 503, 5), due, letter), CLAIM]);
    await say("Erlass 5 auf 503, und schreib Pia, falls fällig");
    expect((await say("yes")).text).toBe(
      `${CLAIM}\n\nDone: Waive fine\n- Loan: 503\n- Amount: 5\n\nNot done: Send letter`,
    );
  });
});

describe("a turn's bounds", () => {
  it.each([
    ["a model that fails", () => new WeirError("model_unavailable", "Set WEIR_MODEL."), {}, "model_unavailable"],
    ["a model that never replies", () => plan({ id: "r1", sql: "SELECT 1 AS one" }), {}, "too_many_rounds"],
    ["a model that says nothing", () => "", {}, "invalid_output"],
    ["a budget", () => "Hello", { budget: { costUsd: 0.000001 } }, "budget_exceeded"],
  ])("%s ends in a decline in plain words", async (_, replies, options, code) => {
    const reply = await (await openLibrary(replies)).say("hello", options);
    expect(reply).toMatchObject({ kind: "decline", error: { code }, text: expect.stringMatching(/^(I|Something) /) });
    expect(reply.text).not.toMatch(/_|WEIR/);
  });

  it("a signal stops a turn, and the next one goes on", async () => {
    const stop = new AbortController();
    const { say } = await openLibrary(({ messages, signal }) => {
      if (messages.at(-1)?.content.endsWith("again")) return "Hello.";
      stop.abort();
      return new Promise((resolve) => signal?.addEventListener("abort", () => resolve("")));
    });
    expect(await say("hello", { signal: stop.signal })).toMatchObject({
      kind: "decline",
      error: { code: "cancelled" },
    });
    expect((await say("again")).text).toBe("Hello.");
  });

  it("turns that are sent at once are taken in order, and a repeated id gives the first reply", async () => {
    const { say, model } = await openLibrary(["First.", "Second."]);
    const [first] = await Promise.all([say("one", { id: "a" }), say("two")]);
    expect(promptOf(model.requests[1])).toContain("First.");
    expect(await say("one", { id: "a" })).toEqual(first);
  });

  it("the 200th turn's prompt is within the bound of the 20th", async () => {
    const sizes: number[] = [];
    const { say } = await openLibrary((request) => {
      if (!request.tools) return "They spoke of loans. ".repeat(400);
      if (request.messages.at(-1)?.role === "tool") return "Here it is. ".repeat(40);
      sizes.push(promptOf(request).length);
      return plan({ id: `r${sizes.length}`, sql: "SELECT repeat('x', 3000) AS filler" });
    });
    for (let turn = 0; turn < 200; turn++) await say(`Tell me more. ${"Please. ".repeat(50)}`);
    // The window of recent turns fills and empties every few turns, so each is measured at its fullest.
    expect(Math.max(...sizes.slice(190))).toBeLessThan(1.02 * Math.max(...sizes.slice(16, 26)));
  });

  it("restricted rows that the model may not read are shown as they are, and shut it out of no later turn", async () => {
    const secret = defineAgent({
      name: "pay-slip",
      labels: { audience: ["hr"] },
      outputs: { pay: z.number() },
      process: () => ({ pay: 4711 }),
    });
    const { say, model } = await openLibrary([plan({ id: "r1", agent: "pay-slip" }), "Hello again."], {
      agents: [secret],
    });
    expect(await say("my pay?")).toMatchObject({ kind: "decline", tables: [{ rows: [[4711]] }] });
    expect((await say("hello")).text).toBe("Hello again.");
    expect(model.requests.map(promptOf).join()).not.toContain("4711");
  });

  it("an empty message, an unknown zone and a bad date are refused by name", async () => {
    const { weir, say } = await openLibrary([]);
    await expect(say(" ")).rejects.toThrow(/say something/);
    await expect(say("hi", { now: "next week" })).rejects.toThrow(/ISO 8601/);
    await expect(weir.sessions.create({ timeZone: "Mars/Olympus" })).rejects.toThrow(/IANA/);
  });
});

it("a thumbs up makes the turn an example for others, without its values", async () => {
  const sql = "SELECT sum(fine) AS fines FROM desk.loans WHERE member = 'Olav' AND id <> 50377";
  const { weir, say, model } = await openLibrary([plan({ id: "r1", sql }), "See below.", "Hm.", "Hm."]);
  const { id } = await say("What fines does Olav owe, loan 50377 aside?");
  const askElsewhere = async () => {
    await (await weir.sessions.create({ user: "lee" })).chat({ message: "What fines does Pia owe?" });
    return model.requests.at(-1)?.messages.at(-1)?.content;
  };
  await weir.plans.feedback({ run: id, verdict: "up" });
  const shown = await askElsewhere();
  expect(shown).toContain("SELECT sum(fine) AS fines FROM desk.loans WHERE member = …");
  expect(shown).not.toMatch(/Olav|50377/);
  await weir.plans.feedback({ run: id, verdict: "down" });
  expect(await askElsewhere()).not.toContain("SELECT");
});

it("with no model, a greeting and the abilities are answers, and the rest is a decline", async () => {
  const { say } = await openLibrary(undefined);
  expect(await say("Good morning!")).toMatchObject({ kind: "answer", text: expect.stringMatching(/^Hello/) });
  expect((await say("What can you help me with?")).text).toMatch(
    /loans and members[\s\S]*handbook[\s\S]*Waives a fine/,
  );
  expect(await say("Compose a sonnet")).toMatchObject({
    kind: "decline",
    text: expect.not.stringMatching(/WEIR|weir /),
  });
});

describe("session.ask", () => {
  it("in the incremental mode is the same loop, and gives the last step's outputs", async () => {
    const locate = plan({ id: "r2", agent: "locate-book", inputs: { title: "Emma" } });
    const { session, model } = await openLibrary([plan(LOANS_OF_INES), locate, "It is in the E wing."]);
    const run = await session.ask({ request: "Where is the newest loan of Ines?", mode: "incremental" });
    expect(run).toMatchObject({ status: "done", outputs: { shelf: "E wing", reply: "It is in the E wing." } });
    expect(promptOf(model.requests[1])).toContain('502, "Emma"');
  });

  it("in the incremental mode fails at a write where nobody can be asked", async () => {
    const { session, writes } = await openLibrary([
      plan({ id: "r1", agent: "send-letter", inputs: { member: "Pia" } }),
    ]);
    const run = await session.ask({ request: "Write to Pia", mode: "incremental", onMissing: "fail" });
    expect([run.status, run.error?.code, writes]).toEqual(["failed", "confirmation_required", []]);
  });

  it("shows the model the earlier requests, the date, the user and the tables", async () => {
    const locate = (title: string) => ({ value: { steps: [{ id: "a", agent: "locate-book", inputs: { title } }] } });
    const { session, model } = await openLibrary([locate("Dune"), locate("Emma")]);
    await session.ask({ request: "Where is Dune?" });
    await session.ask({ request: "Emma, too" });
    expect(promptOf(model.requests[1])).toMatch(
      /Where is Dune\?[\s\S]*Today is \d{4}[\s\S]*"kim"[\s\S]*desk.loans: id, member/,
    );
  });
});
