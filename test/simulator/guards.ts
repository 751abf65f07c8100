import type { CheckName } from "./checks.ts";

/** A line of Weir that upholds a check, and what stands in its place when it is switched off. */
export interface Guard {
  readonly check: CheckName;
  readonly file: string;
  readonly on: string;
  readonly off: string;
  /** Where the mixed scenario meets it too rarely. */
  readonly scenario?: string;
}

const FOLD = "packages/core/src/session";

export const GUARDS: Record<string, Guard> = {
  "the fold knows a copy by its id": {
    check: "acknowledged inputs are accepted once",
    file: `${FOLD}/fold.ts`,
    on: "if (known !== undefined)",
    off: 'if (known !== undefined && record.kind !== "post")',
  },
  "a firing closes with its outcome": {
    check: "each firing has one outcome",
    file: `${FOLD}/lifecycle.ts`,
    on: "t.state.firings.delete(firing.id);",
    off: 'if (firing.agent !== "pairer") t.state.firings.delete(firing.id);',
  },
  "a new attempt reuses recorded steps": {
    check: "a recorded step is not done again",
    file: `${FOLD}/fold-worker.ts`,
    on: "firing.holder = id;",
    off: 'firing.holder = id; if (delete firing.steps["step:ticket"]) firing.stepCount--;',
  },
  "a firing consumes its tokens": {
    check: "tokens are conserved",
    file: `${FOLD}/pairing.ts`,
    on: "tokens.splice(found[i] as number, 1)",
    off: "tokens.slice(0, 1)",
  },
  "a new epoch withdraws the old chunks": {
    check: "shown text comes from one attempt",
    file: `${FOLD}/fold-worker.ts`,
    on: "withdrawChunks(t, firing);",
    off: "firing.batches = 0;",
  },
  "an older epoch cannot write": {
    check: "shown text comes from one attempt",
    file: `${FOLD}/fold-worker.ts`,
    on: "if (record.epoch !== firing.epoch) return STALE;",
    off: "",
    scenario: "rivals",
  },
  "a reader that is behind goes back to the log": {
    check: "a reader sees the replay, with no gap or repeat",
    file: "packages/agent/src/runtime/read-messages.ts",
    on: "if (skipped < 0)",
    off: "if (false)",
  },
  "pages are stored before the watermark rises": {
    check: "replay = snapshot + rest = archive + tail",
    file: "services/archiver/src/archiver.ts",
    on: "await archivePages(store).putMany(pagesOf(entries));",
    off: "void archivePages(store).putMany(pagesOf(entries)).catch(() => {});",
  },
  "a snapshot holds all the state": {
    check: "replay = snapshot + rest = archive + tail",
    file: "packages/agent/src/runtime/snapshots.ts",
    on: "snapshotSession(state)",
    off: "snapshotSession({ ...state, accepted: new Map() })",
  },
  "a once claim is never granted again": {
    check: "a once action is issued at most once",
    file: `${FOLD}/fold-worker.ts`,
    on: "if (firing.issued)",
    off: "if (false)",
  },
  "a turn declines what the person did not confirm": {
    check: "a planner writes only what was confirmed, and once",
    file: "services/task-planner/src/loop/run-turn.ts",
    on: 'plain ? "yes" : "no"',
    off: '"yes"',
    scenario: "assistant",
  },
  "a new coordinator gets the results of the calls that were made": {
    check: "a plan acts on committed results, and is undone if it fails",
    file: "services/coordinator/src/drive-run.ts",
    on: "command.inputs, command)",
    off: "command.inputs, { ...command, name: name + ctx.attempt.epoch })",
    scenario: "assistant",
  },
  "the fold refuses a reservation that does not fit": {
    check: "spend is within budget",
    file: `${FOLD}/accounts.ts`,
    on: "refusalOf(limited, max)",
    off: "undefined",
  },
  "an unsettled reservation is charged in full": {
    check: "spend is fully counted",
    file: `${FOLD}/accounts.ts`,
    on: 'charge(t, firing, hold, hold.max, "reserved");',
    off: 'charge(t, firing, hold, NO_SPEND, "reserved");',
  },
  "the supervisor repeats wake-ups": {
    check: "work goes on once faults stop",
    file: "packages/agent/src/runtime/runtime.ts",
    on: "this.#repeatWakeUps();",
    off: "",
    scenario: "lost-wake-ups",
  },
  "a new owner takes up the checkpoint's timers": {
    check: "work goes on once faults stop",
    file: "packages/agent/src/runtime/supervisor.ts",
    on: "of checkpoint.due)",
    off: "of [])",
    scenario: "takeovers",
  },
};
