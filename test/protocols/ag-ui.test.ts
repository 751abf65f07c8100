import { HttpAgent } from "@ag-ui/client";
import { expect, onTestFinished, test, vi } from "vitest";
import { openProtocols } from "./harness.ts";

async function open(model: string, roles = ["member"]) {
  const weir = await openProtocols();
  const headers = { authorization: `Bearer ${await weir.keyOf("ada", { roles })}` };
  const agent = new HttpAgent({ url: `${weir.url}/v1/ag-ui/${model}`, headers, fetch: weir.balanced });
  const say = (content: string, subscriber = {}, parameters = {}) => {
    agent.addMessage({ id: crypto.randomUUID(), role: "user", content });
    return agent.runAgent(parameters, subscriber);
  };
  const resume = (entry: object, subscriber = {}) =>
    agent.runAgent(
      { resume: [{ interruptId: agent.pendingInterrupts[0]?.id, status: "resolved", ...entry }] },
      subscriber,
    );
  return { ...weir, agent, say, resume, transcript: () => agent.messages.map(({ content }) => content) };
}

test("words stream into one message, and the outputs are the result", async () => {
  const { say, firstWord, transcript } = await open("teller");
  const { result } = await say("a time", { onTextMessageContentEvent: () => firstWord.open() });
  expect(result).toEqual({ story: "Once upon a time" });
  expect(transcript()).toEqual(["a time", "Once upon a time"]);
});

test("withdrawn text leaves the thread", async () => {
  const { say, transcript } = await open("reviser");
  await say("x");
  expect(transcript()).toEqual(["x", "Final"]);
});

test("forwarded inputs join the text", async () => {
  const { say } = await open("greeter");
  expect((await say("Ada", {}, { forwardedProps: { inputs: { language: "fr" } } })).result).toEqual({
    greeting: "Bonjour, Ada",
  });
});

test("a thread stays in one session", async () => {
  const { say, transcript } = await open("tally");
  await say("one");
  await say("two");
  expect(transcript()).toEqual(["one", "1", "two", "2"]);
});

test("a form is an interrupt, which a resume answers or cancels", async () => {
  const { agent, say, resume, transcript } = await open("booker");
  await say("Paris");
  expect(agent.pendingInterrupts).toMatchObject([
    { reason: "input_required", message: "How many guests?", responseSchema: { type: "number" } },
  ]);
  await resume({ payload: 4 });
  expect(transcript()).toEqual(["Paris", "Paris for 4"]);
  await say("Rome");
  const outcomes: unknown[] = [];
  await resume({ status: "cancelled" }, { onRunFinishedEvent: ({ event }) => void outcomes.push(event.outcome) });
  expect(outcomes).toEqual([{ type: "cancelled" }]);
});

test("an approver decides an approval in the interface", async () => {
  const { agent, say, resume } = await open("payer", ["member", "approver"]);
  await say("500");
  expect(agent.pendingInterrupts).toMatchObject([
    { reason: "confirmation", metadata: { value: { arguments: { amount: 500 } } } },
  ]);
  const { result } = await resume({ payload: { decision: "edit", arguments: { amount: 20 } } });
  expect(result).toEqual({ receipt: "Payment 1: 20" });
});

test("an end user cannot, and hears the outcome once an approver has", async () => {
  const { say, resume, approve, paid } = await open("payer");
  await say("500");
  // The client logs a refusal as well as throwing it.
  onTestFinished(vi.spyOn(console, "error").mockReturnValue().mockRestore);
  await expect(resume({ payload: { decision: "allow" } })).rejects.toThrow("403");
  expect(paid).toEqual([]);
  await approve();
  expect((await resume({})).result).toEqual({ receipt: "Payment 1: 500" });
});

test("aborting the run aborts the agent", async () => {
  const { agent, say, started, aborted, transcript } = await open("sleeper");
  const running = say("x").catch(() => undefined);
  await started.opened;
  agent.abortRun();
  await Promise.all([running, aborted.opened]);
  expect(transcript()).toEqual(["x"]);
});

test("a failure is a run error", async () => {
  const { say } = await open("failer");
  const errors: string[] = [];
  await say("bread", { onRunErrorEvent: ({ event }) => void errors.push(event.message) }).catch(() => undefined);
  expect(errors).toEqual([expect.stringContaining("The oven is cold")]);
});
