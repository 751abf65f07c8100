import { status } from "@grpc/grpc-js";
import { expect, test } from "vitest";
import { grpcClient, openProtocols } from "./harness.ts";

async function open(agents: string[] = []) {
  const weir = await openProtocols();
  const grpc = grpcClient(weir.grpcAddress, await weir.keyOf("dev", { roles: ["developer"] }));
  const { session } = await grpc.call("createSession", { agents });
  const post = (value: unknown, id?: string) =>
    grpc.call("send", {
      session,
      id,
      command: { $case: "post", value: { valueJson: JSON.stringify(value), tags: ["user"] } },
    });
  const first = async (include: string[], request = {}) => {
    const stream = grpc.read({ session, include, ...request });
    for await (const { message } of stream.on("error", () => undefined)) return stream.cancel() ?? message;
  };
  const runOf = (agent: string, rest = {}) => {
    const plan = {
      steps: { one: { agent, inputs: { topic: { from: "input.topic" } } } },
      outputs: { story: { from: agent === "sleeper" ? "one.dream" : "one.story" } },
    };
    return {
      session,
      start: { $case: "planJson" as const, value: JSON.stringify(plan) },
      inputJson: '{"topic": "a time"}',
      detach: false,
      ...rest,
    };
  };
  return { ...weir, ...grpc, session, post, first, runOf };
}

test("a session is created, posted to, read from a cursor, listed, forked and replayed", async () => {
  const { call, read, session, post, first } = await open(["greeter"]);
  const { seq } = await post("Ada", "once");
  expect(await post("Ada", "once")).toEqual({ seq });
  const hello = await first(["greeting"]);
  expect(hello).toMatchObject({ from: "greeter", valueJson: '"Hello, Ada"', causes: [seq] });
  await post("Grace");
  expect((await first(["greeting"], { after: hello.seq })).valueJson).toBe('"Hello, Grace"');
  expect(await read({ session, include: ["user"], follow: false }).toArray()).toHaveLength(2);
  expect((await call("listSessions", {})).sessions).toMatchObject([{ id: session, user: "dev" }]);
  const fork = await call("fork", { session, at: seq, valueJson: '"Mary"' });
  expect((await first(["greeting"], fork)).valueJson).toBe('"Hello, Mary"');
  expect((await call("replay", { session, live: false })).messages).toContainEqual(hello);
});

test("a plan and a request run, and a form is answered", async () => {
  const { call, session, post, first, runOf, firstWord } = await open();
  firstWord.open();
  expect(await call("run", runOf("teller"))).toMatchObject({
    status: "done",
    outputsJson: '{"story":"Once upon a time"}',
  });
  const asked = await call("run", {
    session,
    start: { $case: "request", value: 'Greet the person "Ada"' },
    detach: false,
  });
  expect(asked.outputsJson).toContain("Hello, Ada");
  await call("send", { session, command: { $case: "commandJson", value: '{"kind": "join", "agent": "booker"}' } });
  await post("Paris");
  await first(["form"]);
  const [{ id: question }] = (await call("getSession", { session })).questions as { id: string }[];
  await call("send", { session, command: { $case: "answer", value: { question, valueJson: "4" } } });
  expect((await first(["booking"])).valueJson).toBe('"Paris for 4"');
});

test("cancelling the call cancels its run", async () => {
  const { client, metadata, runOf, started, aborted, first } = await open();
  const running = client.run?.(runOf("sleeper"), metadata, () => undefined);
  await started.opened;
  running.cancel();
  await aborted.opened;
  expect(JSON.parse((await first(["run.finished"])).valueJson).status).toBe("cancelled");
});

test("a detached run outlives its call, and its id awaits it", async () => {
  const { client, metadata, call, runOf, first, firstWord } = await open();
  const request = runOf("teller", { id: "story", detach: true });
  const running = client.run?.(request, metadata, () => undefined);
  await first(["story"], { chunks: true });
  running.cancel();
  expect((await call("getSession", request)).runs).toEqual(["story"]);
  firstWord.open();
  expect((await call("run", request)).status).toBe("done");
});

test("bad input is refused with its cause and Weir's code", async () => {
  const { call, session, runOf } = await open();
  const error = await call("send", {
    session,
    command: { $case: "post", value: { valueJson: "Ada", tags: [] } },
  }).catch((thrown) => thrown);
  expect(error).toMatchObject({
    code: status.INVALID_ARGUMENT,
    details: expect.stringContaining("value_json is not JSON"),
  });
  expect(error.metadata.get("weir-code")).toEqual(["invalid_input"]);
  await expect(call("send", { session })).rejects.toMatchObject({ code: status.INVALID_ARGUMENT });
  await expect(call("run", runOf("nobody"))).rejects.toMatchObject({ code: status.INVALID_ARGUMENT });
  await expect(call("getSession", { session: "ünknown" })).rejects.toMatchObject({ code: status.NOT_FOUND });
});

test("a deadline cancels the run", async () => {
  const { call, runOf, first } = await open();
  const running = call("run", runOf("sleeper"), { deadline: Date.now() + 2_000 });
  await expect(running).rejects.toMatchObject({ code: status.DEADLINE_EXCEEDED });
  expect(JSON.parse((await first(["run.finished"])).valueJson).status).toBe("cancelled");
});
