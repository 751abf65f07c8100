import { expect, it } from "vitest";
import { openLibrary, plan } from "./library.ts";

it("suggests questions about an answer's tables that it can answer, and none that was asked", async () => {
  const { say } = await openLibrary(undefined);
  const { suggestions } = await say("How many members are there?");
  expect(suggestions).toEqual(["How many members are there by branch?"]);
  expect((await say("How many members per branch?")).suggestions).toBeUndefined();
  const aboutLoans = (await say("How many loans are there?")).suggestions;
  expect(aboutLoans).toEqual(["What are the top 5 loans by fine?", "How many loans are there by month?"]);
  for (const question of aboutLoans) {
    const reply = await say(question);
    expect([reply.kind, reply.tables.at(-1).rows.length > 1]).toEqual(["answer", true]);
    expect(reply.suggestions ?? []).not.toContain(question);
  }
});

it("suggests them after a model's own query, at no further call of the model", async () => {
  const replies = [plan({ id: "r1", sql: "SELECT name FROM desk.members" }), "Here they are.", "Hello."];
  const { say, model } = await openLibrary(replies);
  expect((await say("Who borrows here?")).suggestions).toEqual(["How many members are there by branch?"]);
  expect(model.requests).toHaveLength(2);
  expect((await say("Hello")).suggestions).toBeUndefined();
});
