import type { z } from "zod";
import { WeirError } from "../errors.ts";
import type { Json } from "../json.ts";
import { parse } from "../parse.ts";
import { type Binding, type Plan, PlanSchema, type PlanTest, type StepInput } from "./plan.ts";
import { PLAN_INPUT } from "./references.ts";

const BINDING: unique symbol = Symbol("binding");

/** Stands for a value of type `T` that will exist when the plan runs. */
export interface Wire<T> {
  readonly [BINDING]: { readonly binding: Binding; readonly type?: T };
}

/** A wire, with a wire to each of its parts. */
export type Wires<T> = Wire<T> &
  (T extends object ? { readonly [Key in keyof T]-?: Wires<NonNullable<T[Key]>> } : unknown);

type Ports = Readonly<Record<string, z.ZodType>>;
interface Callable {
  readonly name: string;
  readonly inputs: Ports;
  readonly outputs: Ports;
}

/** The type that an input port accepts. For a streaming input, that is the output whose chunks it reads. */
type Taken<Port> = z.output<Port> extends AsyncIterable<infer Chunk> ? Chunk | Chunk[] : z.input<Port>;
type Fed<T> = T | Wire<T>;
type Feeds<P extends Ports> = {
  [Port in keyof P as undefined extends Taken<P[Port]> ? never : Port]: Fed<Taken<P[Port]>>;
} & {
  [Port in keyof P]?: Fed<Taken<P[Port]>>;
};
type Outputs<A extends Callable> = { [Port in keyof A["outputs"]]: z.output<A["outputs"][Port]> };
type Lists<T> = { [Port in keyof T]: T[Port][] };

type Test = Omit<PlanTest, "from"> & { readonly from: Wire<unknown> };

export interface StepOptions
  extends Pick<StepInput, "version" | "properties" | "after" | "timeoutMs" | "retries" | "backoffMs"> {
  readonly when?: Test | readonly Test[];
  readonly loop?: Omit<NonNullable<StepInput["loop"]>, "until"> & { readonly until?: Test | readonly Test[] };
  readonly fallback?: readonly Callable[];
  readonly compensate?: { readonly agent: Callable; readonly inputs: Readonly<Record<string, Fed<Json>>> };
}

/** A step's options. The function form gets the step's own outputs, for use in `loop.until` and `compensate`. */
type Options<Own, More = unknown> = (StepOptions & More) | ((own: Wires<Own>) => StepOptions & More);

export interface PlanBuilder<Input> {
  readonly input: Wires<Input>;
  step<A extends Callable>(
    name: string,
    agent: A,
    inputs: Feeds<A["inputs"]>,
    options?: Options<Outputs<A>>,
  ): Wires<Outputs<A>>;
  /** Calls the agent for each item of the list that the input `over` is fed. */
  map<A extends Callable, Over extends keyof A["inputs"] & string>(
    name: string,
    agent: A,
    over: Over,
    inputs: Omit<Feeds<A["inputs"]>, Over> & Record<Over, Fed<Taken<A["inputs"][Over]>[]>>,
    options?: Options<Outputs<A>, { readonly concurrency?: number }>,
  ): Wires<Lists<Outputs<A>>>;
  /** Adds a step that asks a person a question, showing them the values in `shown`. */
  ask<Answer = string>(
    name: string,
    question: NonNullable<StepInput["ask"]>,
    shown?: Readonly<Record<string, Fed<Json>>>,
    options?: Pick<StepOptions, "when" | "after" | "timeoutMs">,
  ): Wires<{ answer: Answer }>;
  /** The first of these that has a value: for a join after branches that may be skipped. */
  first<T>(wire: Wire<T>, ...others: [...Wire<T>[], Fed<T>]): Wire<T>;
  /** Has the data planner turn the value into whatever type the input takes. */
  transform(value: Fed<Json>): Wire<never>;
}

/**
 * Writes a plan in TypeScript, so that a wrong port or type fails to compile. The result is the same data as YAML gives.
 *
 * @example
 * const plan = definePlan<{ name: string }>(({ input, step }) => {
 *   const hello = step("hello", greeter, { person: input.name, language: "fr" });
 *   return { text: hello.greeting };
 * });
 */
export function definePlan<Input = Record<never, never>>(
  build: (builder: PlanBuilder<Input>) => Readonly<Record<string, Fed<Json> | Wire<unknown>>>,
): Plan {
  const steps = new Map<string, unknown>();
  const add = (name: string, inputs: object, options: Options<never> | undefined, own: object): never => {
    if (steps.has(name)) throw new WeirError("invalid_plan", `Two steps are named "${name}". Rename one.`);
    const outputs = wireTo({ from: name });
    const written = typeof options === "function" ? options(outputs) : options;
    steps.set(name, { ...own, inputs: bindAll(inputs), ...toStepOptions(written ?? {}, own) });
    return outputs;
  };
  const outputs = build({
    input: wireTo({ from: PLAN_INPUT }),
    step: (name, agent, inputs, options) => add(name, inputs, options, { agent: agent.name }),
    map: (name, agent, over, inputs, options) => add(name, inputs, options, { agent: agent.name, map: { over } }),
    ask: (name, ask, shown = {}, options) => add(name, shown, options, { ask }),
    first(wire, ...others) {
      const constant = others.find((other) => !isWire(other)) as Json | undefined;
      return wireTo({
        from: referenceOf(wire),
        or: others.flatMap((other) => (isWire(other) ? referenceOf(other) : [])),
        default: constant,
      });
    },
    transform: (value) => wireTo({ ...bind(value), transform: true }),
  });
  const plan = { steps: Object.fromEntries(steps), outputs: bindAll(outputs) };
  return parse(PlanSchema, JSON.parse(JSON.stringify(plan)), { what: "The plan", code: "invalid_plan" });
}

function toStepOptions(
  options: StepOptions & { readonly concurrency?: number },
  own: { readonly map?: object },
): object {
  const { when, loop, fallback, compensate, concurrency, ...plain } = options;
  const toTest = (test: Test): PlanTest => ({ ...test, from: referenceOf(test.from) });
  const toCondition = (tests: StepOptions["when"]): unknown =>
    tests && ("from" in tests ? toTest(tests) : tests.map(toTest));
  return {
    ...plain,
    map: own.map && { ...own.map, concurrency },
    when: toCondition(when),
    loop: loop && { ...loop, until: toCondition(loop.until) },
    fallback: fallback?.map(({ name }) => name),
    compensate: compensate && { agent: compensate.agent.name, inputs: bindAll(compensate.inputs) },
  };
}

/** Typed as `never` so that it passes for a wire of whatever type the builder's signatures promise. */
function wireTo(binding: Binding): never {
  const partOf = (key: string): Binding => ({ from: `${referenceOf({ [BINDING]: { binding } })}.${key}` });
  const refuse = (): never => {
    throw new WeirError(
      "invalid_plan",
      "A wire must be the whole of an input, not a part of a text, a list or an object.",
    );
  };
  const get = (target: Wire<unknown>, key: string | symbol): unknown => {
    if (key === BINDING) return target[BINDING];
    return typeof key === "symbol" || key === "toJSON" ? refuse : wireTo(partOf(key));
  };
  return new Proxy<Wire<unknown>>({ [BINDING]: { binding } }, { get }) as never;
}

const isWire = (value: unknown): value is Wire<unknown> =>
  typeof value === "object" && value !== null && BINDING in value;

const bind = (value: unknown): Binding => (isWire(value) ? value[BINDING].binding : { value: value as Json });

function bindAll(values: object): Record<string, Binding> {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given.map(([port, value]) => [port, bind(value)]));
}

function referenceOf(wire: Wire<unknown>): string {
  const { binding } = wire[BINDING];
  if ("from" in binding && !binding.or && !binding.transform) return binding.from;
  throw new WeirError("invalid_plan", "The result of first or transform can only feed an input or an output.");
}
