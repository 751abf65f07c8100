import { expect, it, onTestFinished } from "vitest";
import { connect, defineAgent } from "weir";
import { open } from "../operations/support.ts";
import { eventually } from "../support/logs.ts";

const plan = { steps: { a: { agent: "slow" } } };

/** A gateway with room for 12, whose one agent works until it is let go. */
async function crowded() {
  let letGo = () => {};
  const held = new Promise<void>((resolve) => {
    letGo = resolve;
  });
  onTestFinished(() => letGo());
  const { node, weir } = await open({}, { agents: [defineAgent({ name: "slow", process: () => held })], backlog: 12 });
  /** Starts runs one after another, and says how many were let in. */
  async function flood(owner: object, count: number, asked: object = plan) {
    const session = await weir.sessions.create(owner);
    const ends = [];
    for (let at = 0; at < count; at++) {
      let isRefused = false;
      const end = session.run({ id: `r${at}`, plan: asked }).catch((error) => {
        isRefused = true;
        return error;
      });
      ends.push(end);
      await eventually(async () => expect(isRefused || (await session.status()).runs.includes(`r${at}`)).toBe(true));
    }
    return { session, ends, admitted: (await session.status()).runs.length };
  }
  return { node, weir, flood, letGo };
}

it("refuses runs past the backlog at once, and no user or tenant can take another's room", async () => {
  const { node, flood, letGo } = await crowded();
  const ida = await flood({ user: "ida" }, 8);
  expect(ida.admitted).toBe(4);
  expect(await ida.ends[7]).toMatchObject({ code: "overloaded", retryable: true });
  expect((await flood({ user: "tom" }, 8)).admitted).toBe(2);
  expect((await flood({ tenant: "other" }, 8)).admitted).toBe(3);

  const { url } = await node.listen({ port: 0 });
  const overHttp = await connect({ url }).sessions.open(ida.session.id);
  await expect(overHttp.run({ plan })).rejects.toMatchObject({ code: "overloaded" });
  const reattached = overHttp.run({ id: "r0", plan });
  letGo();
  expect(await reattached).toMatchObject({ status: "done" });
  await Promise.all(ida.ends);
  expect(await overHttp.run({ plan })).toMatchObject({ status: "done" });
});

it("does not count runs that wait for a person", async () => {
  const { flood } = await crowded();
  const { session } = await flood({ user: "ida" }, 4, { steps: { a: { ask: { prompt: "Sure?" } } } });
  await eventually(async () => expect(await session.questions()).toHaveLength(4));
  await eventually(async () => expect((await flood({ user: "ida" }, 1)).admitted).toBe(1));
});

it("counts a turn until it has its reply", async () => {
  const { weir, flood, letGo } = await crowded();
  const session = await weir.sessions.create({ user: "ida" });
  for (let turns = 0; turns < 6; turns++)
    expect(await session.chat({ message: "Hello" })).toMatchObject({ kind: "answer" });
  const { ends, admitted } = await flood({ user: "ida" }, 4);
  expect(admitted).toBe(4);
  await expect(session.chat({ message: "Hello" })).rejects.toMatchObject({ code: "overloaded" });
  letGo();
  await Promise.all(ends);
});
