import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { AgentSpecSchema, MAX_PLACE_MESSAGES } from "../agent-spec.ts";
import { TRUSTED } from "../labels.ts";
import { fold } from "./fold.ts";
import { joiningOf } from "./joining.ts";
import { RecordSchema } from "./record.ts";
import { emptySession, restoreSession, snapshotSession } from "./state.ts";
import { sessionStatus } from "./status.ts";

const listen = { a: { include: ["a"] }, b: { include: ["b"] } };
const member = (spec = {}, overrides = {}) =>
  joiningOf(AgentSpecSchema.parse({ name: "join", inputs: { a: {}, b: {} }, listen, ...spec }), overrides);

/** A session that takes records as a test writes them, with the routine fields filled in. */
function script(members = [member()], settings = {}) {
  let count = 0;
  const self = {
    state: emptySession("s0-test"),
    apply: (record) => fold(self.state, RecordSchema.parse({ at: 0, id: `id${count++}`, labels: TRUSTED, ...record })),
    post: (tag: string, value: unknown, more = {}) =>
      self.apply({ kind: "post", tags: tag.split("+"), value, ...more }),
    /** "a1 b2" posts 1 tagged a, then 2 tagged b. */
    play(moves: string) {
      for (const move of moves.split(" ")) self.post(move.slice(0, -1), Number(move.at(-1)));
      return self.fired();
    },
    fired: () => [...self.state.firings.values()].map(({ inputs }) => inputs),
  };
  self.apply({ kind: "create", fold: 1, settings: { tenant: "t", ...settings }, members });
  return self;
}

describe("pairings", () => {
  it("zip takes the oldest of each place", () => {
    expect(script().play("a1 a2 b3 b4 b5")).toEqual([
      { a: 1, b: 3 },
      { a: 2, b: 4 },
    ]);
  });

  it("latest fires on each message, with the newest of the others", () => {
    expect(script([member({ pairing: "latest" })]).play("a1 a2 b3 b4 a5")).toEqual([
      { a: 2, b: 3 },
      { a: 2, b: 4 },
      { a: 5, b: 4 },
    ]);
  });

  it("cross takes every combination once, also of a message that enters both places", () => {
    const pairs = script([member({ pairing: "cross" })])
      .play("a1 b2 a+b3")
      .map(({ a, b }) => `${a}${b}`);
    expect(pairs.sort()).toEqual(["12", "13", "32", "33"]);
  });

  it("key matches by a field in any order, and reports a message that lacks it", () => {
    const session = script([member({ pairing: { kind: "key", field: "id" } })]);
    for (const [tag, id] of [
      ["a", 1],
      ["a", 2],
      ["b", 2],
      ["b", "1"],
    ])
      session.post(tag, { id });
    expect(session.fired()).toEqual([{ a: { id: 2 }, b: { id: 2 } }]);
    expect(sessionStatus(session.state)?.agents[0].missing).toEqual(["a", "b"]);
    expect(session.post("a", {}).effects).toMatchObject([
      {},
      { message: { tags: ["error"], value: { code: "invalid_input" } } },
    ]);
  });

  it("collect gathers a count for each list, and one for any other input", () => {
    const session = script([
      member({ pairing: { kind: "collect", count: 2 }, inputs: { a: { type: "array" }, b: {} } }),
    ]);
    expect(session.play("a1 b9 a2 a3 a4")).toEqual([{ a: [1, 2], b: 9 }]);
  });

  it("collect with no count gathers until the stream closes, and a stream lends its tags", () => {
    const session = script([
      member({ pairing: { kind: "collect" }, inputs: { a: { type: "array" } }, listen: { a: listen.a } }),
    ]);
    session.apply({ kind: "open", stream: "rows", tags: ["a"], scope: "" });
    for (const value of [1, 2]) session.post("row", value, { stream: "rows" });
    expect(session.fired()).toEqual([]);
    session.apply({ kind: "close", stream: "rows" });
    expect(session.fired()).toEqual([{ a: [1, 2] }]);
    expect(session.post("row", 3, { stream: "rows" }).rejection?.code).toBe("not_found");
  });

  it("an optional input is taken where it is there, and holds nothing up", () => {
    expect(script([member({ inputs: { a: {}, b: { default: 0 } } })]).play("a1 b2 a3")).toEqual([
      { a: 1 },
      { a: 3, b: 2 },
    ]);
  });
});

describe("the fold", () => {
  it("lets an agent hear its own scope and those around it, until it leaves", () => {
    const session = script([member({ inputs: { a: {} }, listen: { a: listen.a } }, { scope: "profile" })]);
    for (const scope of ["", "profile", "profile:draft", "profiles"]) session.post("a", scope, { scope });
    session.apply({ kind: "leave", agent: "join" });
    expect(session.play("a1")).toEqual([{ a: "" }, { a: "profile" }]);
  });

  it("refuses a post to a full place, and stores nothing of it", () => {
    const session = script();
    for (let n = 0; n < MAX_PLACE_MESSAGES; n++) session.post("a", n);
    expect(session.post("a", "one more").rejection?.code).toBe("place_full");
    expect(session.state.seq).toBe(MAX_PLACE_MESSAGES);
  });

  it("commits one outcome, and only from the newest epoch", () => {
    const session = script();
    session.play("a1 b2");
    const work = (kind: string, epoch: number) =>
      session.apply({ kind, epoch, firing: "join@2", effect: "read", outputs: { out: epoch } }).rejection?.code;
    const verdicts = [
      work("claim", 1),
      work("claim", 1),
      work("claim", 2),
      work("commit", 0),
      work("commit", 1),
      work("commit", 2),
      work("commit", 2),
    ];
    expect(verdicts).toEqual([undefined, "stale", undefined, "stale", "stale", undefined, "stale"]);
  });

  it("reserves within the budget, and charges in full what is never settled", () => {
    const session = script([member()], { budget: { costUsd: 1 } });
    session.play("a1 b2");
    const metered = { firing: "join@2", agent: "join", epoch: 0 };
    const reserve = (id: string) =>
      session.apply({ kind: "reserve", id, ...metered, max: { costNanos: 6e8, tokens: 0 } }).rejection?.code;
    expect([reserve("x"), reserve("y")]).toEqual([undefined, "budget_exceeded"]);
    session.apply({ kind: "settle", id: "x", ...metered, spend: { costNanos: 1e8, tokens: 0 } });
    expect(reserve("z")).toBeUndefined();
    session.apply({ kind: "claim", ...metered, epoch: 1, effect: "read" });
    expect(sessionStatus(session.state)?.usage.costUsd).toBe(0.7);
  });

  it("refuses a session of a newer version rather than misread it", () => {
    const create = RecordSchema.parse({
      kind: "create",
      at: 0,
      id: "c",
      fold: 2,
      settings: { tenant: "t" },
      members: [],
    });
    expect(() => fold(emptySession("s0-new"), create)).toThrow("Upgrade Weir");
  });

  it("reaches the same state whatever is appended twice, and through a snapshot at any point", () => {
    const pairing = fc.constantFrom(
      "zip",
      "latest",
      "cross",
      { kind: "key", field: "k" },
      { kind: "collect", count: 2 },
    );
    const move = fc.record({
      tag: fc.constantFrom("a", "b", "a+b"),
      k: fc.nat(2),
      twice: fc.boolean(),
      snapshot: fc.boolean(),
    });
    const property = fc.property(pairing, fc.array(move, { maxLength: 15 }), (kind, moves) => {
      const [plain, shaken] = [script([member({ pairing: kind })]), script([member({ pairing: kind })])];
      for (const [n, { tag, k, twice, snapshot }] of moves.entries()) {
        for (const session of twice ? [plain, shaken, shaken] : [plain, shaken])
          session.post(tag, { k }, { id: `post${n}` });
        if (snapshot) shaken.state = restoreSession(snapshotSession(shaken.state));
      }
      expect(JSON.parse(snapshotSession(shaken.state))).toEqual(JSON.parse(snapshotSession(plain.state)));
    });
    fc.assert(property, { seed: 1 });
  });
});
