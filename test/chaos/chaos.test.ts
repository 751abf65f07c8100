import { expect, it } from "vitest";
import { mayOwn } from "../support/own-server.ts";
import { audit, auditConversations } from "./audit.ts";
import { chaos } from "./chaos.ts";

it.skipIf(!mayOwn("kafka") || !mayOwn("mongodb"))(
  "finishes every run and conversation, once and as confirmed, through kills, a pause and a restart of the broker",
  { timeout: 900_000 },
  async () => {
    const expected = { runsDone: 150, messagesLost: 0, doubleOutcomes: 0, repeatedOnceActions: 0 };
    const conversations = { conversationsDone: 30, unconfirmedWrites: 0 };
    expect(await chaos({ runs: 150, faults: 5 })).toMatchObject({ ...expected, ...conversations });
  },
);

it("has an audit that notices a lost post, a second outcome and a second payment", () => {
  const run = { status: "done", outputs: { confirmation: "o/a" } };
  const history = ["o/a", "o/b"].map((value, index) => ({ seq: index + 1, kind: "data", tags: ["quote"], value }));
  const found = audit([{ id: "o", session: "s", seq: 9, run }], new Map([["s", history]]), ["o/a", "o/b"]);
  expect(found).toMatchObject({ messagesLost: 1, doubleOutcomes: 1, repeatedOnceActions: 1 });
});

it.each([
  ["after a no", false, ["o/a"], 1],
  ["with other arguments", true, ["o/b"], 1],
  ["that is missing", true, [], 0],
])("has an audit that notices a conversation's payment %s", (_, saidYes, payments, unconfirmedWrites) => {
  const found = auditConversations([{ order: "o", shown: "o/a", saidYes }], payments);
  expect(found).toEqual({ conversationsDone: 0, unconfirmedWrites });
});
