import {
  type Binding,
  type Json,
  type JsonObject,
  PLAN_INPUT,
  parseReference,
  resolvePortPath,
  type Step,
  valueAt,
} from "@weir/core";

/** Among rival options, a loop that may end early is taken to go round this often. */
const ASSUMED_ROUNDS = 2;
const DEFAULT_MAP_CONCURRENCY = 16;

/** How much work a step is, as far as the run's input says. */
export interface Load {
  /** The length of one call's inputs as JSON. Undefined where another step supplies some. */
  readonly size: number | undefined;
  readonly expected: Repeats;
  readonly least: Repeats;
}

export interface Repeats {
  readonly calls: number;
  /** How many of the calls must run one after another. */
  readonly waves: number;
  /** The true number is known only once the run is under way. This one serves to compare options, and is never shown. */
  readonly isAssumed?: boolean;
}

const ONCE: Repeats = { calls: 1, waves: 1 };
const NEVER: Repeats = { calls: 0, waves: 0 };

export function loadOf(step: Step, input: JsonObject | undefined, isSure: boolean): Load {
  const { size, expected, least } = loadIfRun(step, input);
  return { size, expected, least: isSure ? least : NEVER };
}

function loadIfRun(step: Step, input: JsonObject | undefined): Load {
  const values = Object.entries(step.inputs).map(([port, binding]) => [port, knownValue(binding, input)] as const);
  const isKnown = values.every(([, value]) => value !== undefined);
  const size = isKnown ? JSON.stringify(Object.fromEntries(values)).length : undefined;
  if (step.loop) {
    const { until, max } = step.loop;
    const rounds = until ? Math.min(ASSUMED_ROUNDS, max) : max;
    const expected = { calls: rounds, waves: rounds, isAssumed: until !== undefined && max > 1 };
    return { size, expected, least: until ? ONCE : expected };
  }
  const { map } = step;
  if (!map) return { size, expected: ONCE, least: ONCE };
  const items = values.find(([port]) => port === map.over)?.[1];
  if (!Array.isArray(items)) return { size, expected: { ...ONCE, isAssumed: true }, least: NEVER };
  const all = { calls: items.length, waves: Math.ceil(items.length / (map.concurrency ?? DEFAULT_MAP_CONCURRENCY)) };
  const listSize = JSON.stringify(items).length;
  return { size: size && size - listSize + listSize / Math.max(1, items.length), expected: all, least: all };
}

function knownValue(binding: Binding, input: JsonObject | undefined): Json | undefined {
  if (!("from" in binding)) return binding.value;
  if (!input || !binding.from.startsWith(PLAN_INPUT)) return undefined;
  const { source, path } = parseReference(binding.from);
  return source === PLAN_INPUT ? valueAt(input, resolvePortPath(input, path)) : undefined;
}
