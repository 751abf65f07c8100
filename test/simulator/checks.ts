import assert from "node:assert/strict";
import { archiveWatermarks } from "@weir/agent";
import {
  canonicalJson,
  DEFAULT_TENANT,
  ledgerSessionId,
  type Message,
  REPLY_TEXT,
  type SessionState,
  snapshotSession,
  toNanos,
} from "@weir/core";
import type { Cluster } from "./cluster.ts";
import { entriesOf, fromArchive, fromSnapshot, replay } from "./replays.ts";
import type { Conversation, Users } from "./users.ts";

/** The only failures that the workload earns. No fault of the cluster may fail a firing. */
const EARNED_FAILURES = ["budget_exceeded", "outcome_unknown", "upstream_failed", "rejected", "previewed"];

/** Services commit these beside their main output. */
const SIDE_OUTPUTS = ["stats.observe", REPLY_TEXT];

/** What the checks see of one session: above all `shown`, which is what its user saw. */
export interface Evidence extends Conversation {
  readonly cluster: Cluster;
  readonly users: Users;
  /** From a replay of the whole log. */
  readonly state: SessionState;
  readonly messages: readonly Message[];
}

const data = (shown: readonly Message[], tag: string) =>
  shown.filter(({ kind, tags }) => kind === "data" && tags[0] === tag);
const values = (shown: readonly Message[], tag: string) => data(shown, tag).map(({ value }) => value);
const sum = (numbers: Iterable<number>) => [...numbers].reduce((a, b) => a + b, 0);
const comparable = (state: SessionState) => canonicalJson(JSON.parse(snapshotSession(state)));

export const CHECKS = {
  "acknowledged inputs are accepted once"({ acknowledged, shown, id, users }: Evidence) {
    const posted = shown.filter(({ from, kind }) => from === "user" && kind === "data");
    const expected = [...acknowledged].sort(([, a], [, b]) => a - b);
    assert.deepEqual(
      posted.map(({ value, seq }) => [value, seq]),
      expected,
    );
    const everything = users.conversations.flatMap((conversation) => conversation.shown);
    const reported = new Set(values(everything, "report").map(({ job }) => job));
    const sent = values(everything, "job").filter((job) => job.reportTo === id && reported.has(job.id));
    assert.deepEqual(values(shown, "letter").sort(), sent.map((job) => job.id).sort());
  },

  "each firing has one outcome"({ shown }: Evidence) {
    const outcomes = shown.filter(
      ({ firing, kind, tags }) => firing && (kind === "data" ? !SIDE_OUTPUTS.includes(tags[0]) : tags[0] === "error"),
    );
    assert.deepEqual(
      [...new Set(outcomes.map(({ firing }) => firing))],
      outcomes.map(({ firing }) => firing),
    );
  },

  "a recorded step is not done again"({ shown }: Evidence) {
    for (const { ticket, stamped } of values(shown, "report")) assert.equal(stamped, ticket);
  },

  "tokens are conserved"({ shown, state }: Evidence) {
    const fired = shown.filter(({ from, tags }) => from === "pairer" && ["pair", "error"].includes(tags[0]));
    const waiting = [...state.members.values()]
      .filter(({ agent }) => agent === "pairer")
      .flatMap(({ places }) => places);
    const accounted = [
      ...fired.flatMap(({ causes }) => causes),
      ...waiting.flatMap(({ tokens }) => tokens.map(({ seq }) => seq)),
    ];
    assert.deepEqual(accounted.sort(), [...data(shown, "left"), ...data(shown, "right")].map(({ seq }) => seq).sort());
  },

  "shown text comes from one attempt"({ shown }: Evidence) {
    const screens = new Map<string | undefined, string>();
    for (const { kind, tags, stream, value } of shown) {
      if (tags[0] === "stream.reset") screens.delete(stream);
      if (kind === "chunk") screens.set(stream, (screens.get(stream) ?? "") + value);
      if (kind === "chunk" && tags[0] === "text")
        assert.equal(new Set(screens.get(stream)?.trim().split(" ")).size, 1, screens.get(stream));
      if (kind === "data" && ["text", REPLY_TEXT].includes(tags[0])) assert.equal(screens.get(stream), value);
    }
    for (const echo of values(shown, "echo"))
      assert(values(shown, "text").includes(echo), `"${echo}" was never committed`);
  },

  "a reader sees the replay, with no gap or repeat"({ shown, messages }: Evidence) {
    assert.equal(canonicalJson(shown), canonicalJson(messages));
  },

  async "replay = snapshot + rest = archive + tail"({ cluster, id, partition, state }: Evidence) {
    const offsets = (entries) => entries.map(({ offset, body }) => `${offset} ${body}`);
    assert.deepEqual(offsets(await fromArchive(cluster, id, partition)), offsets(entriesOf(cluster, id)));
    const inMemory = cluster.living.map(({ runtime }) => runtime?.host.partitions.get(partition)?.sessions.get(id));
    const states = [
      await fromSnapshot(cluster, id),
      ...inMemory.map((live) => (live?.isBehind ? undefined : live?.state)),
    ];
    for (const other of states) if (other) assert.equal(comparable(other), comparable(state));
  },

  "a once action is issued at most once"({ cluster }: Evidence) {
    assert.deepEqual(
      [...cluster.outside.issued].filter(([, times]) => times > 1),
      [],
    );
  },

  "a planner writes only what was confirmed, and once"({ cluster, users }: Evidence) {
    const paid = [...cluster.outside.issued.keys()].filter((pair) => pair.startsWith("chat-"));
    const confirmed = users.conversations.flatMap(({ confirmed }) => [...confirmed]);
    const everything = users.conversations.flatMap(({ shown }) => shown);
    const givenUp = everything.filter(({ from, tags }) => from === "payer" && ["error", "cancel"].includes(tags[0]));
    assert.deepEqual(
      paid.filter((pair) => !confirmed.includes(pair)),
      [],
    );
    if (!givenUp.some(({ value }) => value.code !== "previewed")) assert.deepEqual(paid.sort(), confirmed.sort());
  },

  "a plan acts on committed results, and is undone if it fails"({ cluster, shown }: Evidence) {
    const { issued, refunded } = cluster.outside;
    for (const { run: order, value } of data(shown, "plan.ready").filter(({ value }) => value.input)) {
      const ofRun = shown.filter(({ run }) => run === order);
      const [quotes, ends] = [values(ofRun, "quote"), values(ofRun, "run.finished")];
      assert.deepEqual([quotes.length, ends.length], [1, 1]);
      const paid = [...issued.keys()].filter((pair) => pair.startsWith(`${order},`));
      const isPaid = data(ofRun, "paid").length > 0;
      assert.deepEqual(paid, isPaid || paid.length > 0 ? [`${quotes[0]}`] : []);
      assert.equal(ends[0].status, isPaid && value.input.passes ? "done" : "failed");
      if (ends[0].status === "done") assert.deepEqual(ends[0].outputs.stamps, quotes[0]);
      assert.equal(refunded.has(order), isPaid && !value.input.passes);
    }
  },

  "spend is within budget"({ cluster, id, budgetUsd }: Evidence) {
    const { billedNanos } = cluster.outside;
    assert((billedNanos.get(id) ?? 0) <= toNanos(budgetUsd), `${billedNanos.get(id)} was billed to the session`);
    const tenantUsd = cluster.budgets?.tenant?.costUsd ?? Number.POSITIVE_INFINITY;
    assert(sum(billedNanos.values()) <= toNanos(tenantUsd), `${sum(billedNanos.values())} was billed to the tenant`);
  },

  "spend is fully counted"({ cluster, id, state, shown }: Evidence) {
    const { spent, reserved } = state.account;
    const { billedNanos } = cluster.outside;
    assert(spent.costNanos >= (billedNanos.get(id) ?? 0), `${spent.costNanos} is counted of ${billedNanos.get(id)}`);
    const reported = shown.filter(({ tags }) => tags[0] === "usage.record").map(({ value }) => value.costNanos);
    assert.deepEqual([sum(reported), reserved.costNanos], [spent.costNanos, 0]);
    if (!cluster.budgets) return;
    const ledger = replay(cluster, ledgerSessionId(DEFAULT_TENANT)).state;
    assert.deepEqual([...ledger.draws], []);
    assert(
      sum([...ledger.pools.values()].map(({ used }) => used.costNanos)) >= sum(billedNanos.values()),
      "the ledger counts too little",
    );
  },

  async "work goes on once faults stop"({ cluster, users, state, partition, shown }: Evidence) {
    assert.deepEqual([users.unfinished, [...state.firings.keys()], [...state.outbox.keys()]], [0, [], []]);
    const watermark = await archiveWatermarks(cluster.store.direct).get(`${partition}`);
    assert.equal(watermark?.value, cluster.broker.entries[partition].length, "the archiver is behind");
    const failedTurns = values(shown, "run.finished").filter(
      ({ status, outputs }) => outputs.reply && status === "failed",
    );
    assert.deepEqual(failedTurns, []);
    // A plan whose payment a person gave up on cancels its other steps.
    const givenUp = shown.filter(({ run, value }) => run && value?.code === "outcome_unknown").map(({ run }) => run);
    const failures = shown.filter(
      ({ tags, run }) => tags[0] === "error" || (tags[0] === "cancel" && !givenUp.includes(run)),
    );
    assert.deepEqual(
      failures.map(({ from, value }) => ({ from, ...value })).filter(({ code }) => !EARNED_FAILURES.includes(code)),
      [],
    );
  },
};

export type CheckName = keyof typeof CHECKS;
