import { expect, test, vi } from "vitest";
import { askForm, askInConversation } from "./ask-person.ts";

const address = {
  id: "q1",
  prompt: "Where to?",
  schema: { type: "object", properties: { street: { type: "string" }, floor: { type: "integer" } } },
};
const confirmation = { id: "q2", kind: "confirm", prompt: "Shall I go ahead?", schema: { type: "boolean" } } as const;

async function typing(ask, form, ...lines: string[]) {
  const quiet = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  const sent: unknown[] = [];
  const said = await ask(
    async () => lines.shift(),
    form,
    async (value) => sent.push(value),
  );
  quiet.mockRestore();
  return { sent, said };
}

test("in a conversation, a line that answers no field leaves the form, and is the next message", async () => {
  expect(await typing(askInConversation, address, "Mill Lane", "2")).toEqual({
    sent: [{ street: "Mill Lane", floor: 2 }],
  });
  expect(await typing(askInConversation, address, "When will it arrive?")).toEqual({
    sent: [],
    said: "When will it arrive?",
  });
  expect(await typing(askInConversation, address, "Mill Lane", "never mind")).toEqual({ sent: [], said: "never mind" });
  expect(await typing(askInConversation, confirmation, "the other one")).toEqual({ sent: [], said: "the other one" });
});

test.each([
  ["y", true],
  ["", false],
  ["yes, but tomorrow", false],
])("at a confirmation, %j is %j", async (line, value) => {
  expect((await typing(askForm, confirmation, line)).sent).toEqual([value]);
});

test("in a conversation, words at a list of choices are the next message", async () => {
  const oneOf = [
    { const: 7, title: "Oslo" },
    { const: 9, title: "Lima" },
  ];
  const branch = { id: "q3", prompt: "Which branch?", schema: { type: "object", properties: { branch: { oneOf } } } };
  expect(await typing(askInConversation, branch, "3", "2")).toEqual({ sent: [{ branch: 9 }] });
  expect(await typing(askInConversation, branch, "over to Lima")).toEqual({ sent: [], said: "over to Lima" });
});
