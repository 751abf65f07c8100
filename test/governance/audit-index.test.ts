import { systemClock } from "@weir/agent";
import { expect, it } from "vitest";
import { defineAgent } from "weir";
import { auditCandidates } from "../../packages/api/src/audit-candidates.ts";
import { listed, open } from "../operations/support.ts";
import { eventually } from "../support/logs.ts";

const HOUR = 3_600_000;
const agents = ["fetch", "wipe"].map((name) => defineAgent({ name, process: () => {} }));
const policy = { rules: [{ name: "careful", agent: "wipe", decision: "ask" }] };

it("an audit by time, person or agent folds only the sessions that concern it, and misses no entry", async () => {
  let now = Date.parse("2030-01-01T00:30:00Z");
  const { weir, node } = await open({ policy }, { agents, clock: { ...systemClock, now: () => now } });
  const names = new Map<string, string>();
  const start = async (name: string) => {
    const session = await weir.sessions.create({ user: name });
    names.set(session.id, name);
    return (agent: string) => session.run({ plan: { steps: { a: { agent } } } });
  };
  const [old, long] = [await start("old"), await start("long")];
  await Promise.all([old("fetch"), long("fetch")]);
  now += 5 * HOUR;
  await (await start("early"))("fetch");
  now += 60_000;
  const from = now;
  const wiped = long("wipe");
  await eventually(async () =>
    weir.approvals.decide({ approval: (await weir.approvals.list())[0].id, decision: "allow", by: "boss" }),
  );
  await wiped;
  now += 2 * HOUR;
  await Promise.all([long("fetch"), (await start("late"))("fetch")]);

  const everything = await listed(weir.audit());
  const time = (at?: number) => at && new Date(at).toISOString();
  for (const [scope, folded] of [
    [{ from }, ["long", "late"]],
    [{ from, to: from + HOUR }, ["long"]],
    [{ user: "boss" }, ["long"]],
    [{ agent: "wipe" }, ["long"]],
    [{ agent: "fetch", user: "old" }, ["old"]],
    [{ from, user: "late" }, ["late"]],
  ]) {
    const { user, agent, from = 0, to = Number.POSITIVE_INFINITY } = scope;
    const candidates = await listed(
      auditCandidates(node.runtime.env.store, { tenant: "default", to, ...scope }, undefined),
    );
    expect(candidates.map(({ value }) => names.get(value.id))).toEqual(folded);
    const expected = everything.filter(
      (entry) =>
        Date.parse(entry.at) >= from &&
        Date.parse(entry.at) < to &&
        (!user || [entry.user, entry.by].includes(user)) &&
        (agent ?? entry.agent) === entry.agent,
    );
    expect(expected).not.toEqual([]);
    expect(await listed(weir.audit({ user, agent, from: time(scope.from), to: time(scope.to) }))).toEqual(expected);
  }
});
