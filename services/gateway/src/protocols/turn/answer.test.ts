import type { Json, Message } from "@weir/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Answer, type AnswerDelta, textOf } from "./answer.ts";

const application = () =>
  new Answer({ kind: "application", name: "app", description: "", application: { agents: [] } }, false);

function from(agent: string, kind: Message["kind"], value: Json, tag = "text"): Message {
  const origin = {
    from: agent,
    firing: `${agent}@1`,
    stream: `${agent}@1/text`,
    scope: "",
    causes: [],
    labels: { trusted: true },
  };
  return { seq: 0, at: 0, kind, value, tags: [tag], ...origin };
}

/** The parts as a client that is told only the pieces has them. */
function heard(pieces: AnswerDelta[]) {
  const parts: string[] = [];
  for (const piece of pieces) {
    if (piece.kind !== "progress")
      parts[piece.part] = piece.kind === "reset" ? "" : (parts[piece.part] ?? "") + piece.text;
  }
  return parts;
}

test("however agents' chunks, resets and commits interleave, a client ends with each committed text, whole and once", () => {
  const script = fc.record({
    steps: fc.array(fc.option(fc.string()), { maxLength: 6 }),
    final: fc.string({ minLength: 1 }),
    extends: fc.boolean(),
  });
  const property = fc.property(
    fc.array(script, { minLength: 1, maxLength: 4 }),
    fc.infiniteStream(fc.nat()),
    (scripts, order) => {
      const finals: string[] = [];
      const queues = scripts.map(({ steps, final, extends: goesOn }, at) => {
        const name = `agent${at}`;
        finals.push((goesOn ? steps.slice(steps.lastIndexOf(null) + 1).join("") : "") + final);
        const streamed = steps.map((step) =>
          step === null ? from(name, "control", null, "stream.reset") : from(name, "chunk", step),
        );
        return [...streamed, from(name, "data", finals[at])];
      });
      const answer = application();
      const pieces: AnswerDelta[] = [];
      for (let left = queues; left.length > 0; left = left.filter((queue) => queue.length > 0)) {
        pieces.push(...answer.take(left[order.next().value % left.length]?.shift()));
      }
      expect(heard([...pieces, ...answer.flush()]).sort()).toEqual(finals.sort());
    },
  );
  fc.assert(property, { seed: 10, numRuns: 500 });
});

test("the words of an agent that fails are withdrawn, and the turn fails unless another agent answers", () => {
  const answer = application();
  answer.take(from("first", "chunk", "Half a"));
  answer.take(from("first", "control", { code: "agent_error", message: "No" }, "error"));
  expect([answer.text, answer.ending?.status]).toEqual(["", "failed"]);
  answer.take(from("second", "data", "Sorry"));
  expect([answer.text, answer.ending?.status]).toEqual(["Sorry", "done"]);
});

test("a query's rows are told as a Markdown table, whose cells stay text", () => {
  const rows = [
    ["a|b\n![x](y)", 2],
    ["<b>", null],
  ];
  expect(textOf({ table: { columns: ["name", "count"], rows } }).split("\n")).toEqual([
    "| name | count |",
    "| --- | --- |",
    "| a\\|b !\\[x\\](y) | 2 |",
    "| \\<b> |  |",
  ]);
  const long = textOf({ table: { columns: ["n"], rows: Array.from({ length: 201 }, (_, n) => [n]) } });
  expect(long).toMatch(/\| 199 \|\n\nThese are the first 200 rows\.$/);
  const more = { columns: ["n"], rows: [[1]], total: 1 };
  expect(textOf({ report: more })).toBe(JSON.stringify(more));
});
