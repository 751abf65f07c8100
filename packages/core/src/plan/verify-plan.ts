import { type AgentSpec, isOptionalPort, isStreamingPort, type Ports } from "../agent-spec.ts";
import { WeirError } from "../errors.ts";
import { isLongNumeral } from "../exact-number.ts";
import { type JsonObject, ownValue } from "../json.ts";
import { didYouMean } from "../nearest-name.ts";
import { findNestingProblems, findStepCycle } from "./cycles.ts";
import { type Binding, MAX_PLAN_STEPS, type Plan, type PlanBody, type Step } from "./plan.ts";
import { describeSchema, jsonTypeOf, schemaFits, schemaItems, schemaProperties } from "./port-types.ts";
import {
  allSteps,
  bindingReferences,
  conditionTests,
  hasAlternative,
  inputsOfPlan,
  PLAN_INPUT,
  parseReference,
  resolvePortPath,
} from "./references.ts";

const MAX_PROBLEMS = 8;
const MAX_SUB_PLANS = 256;
const STEP_NAME = /^[^.\p{Cc}/#~@]{1,200}$/u;

export type PlannedAgent = Pick<AgentSpec, "name" | "inputs" | "outputs" | "capability">;

export interface VerifyOptions {
  /** The run's input. Without it, references to `input.NAME` are not checked. */
  readonly input?: JsonObject;
  /** Further names that exist, to suggest in place of an unknown one. */
  readonly agentNames?: Iterable<string>;
}

/** A step's ports. Undefined `inputs` accept anything. */
interface Signature {
  readonly inputs: Ports | undefined;
  readonly outputs: Ports;
}

interface Check extends VerifyOptions {
  readonly plan: Plan;
  readonly body: PlanBody;
  readonly agents: ReadonlyMap<string, PlannedAgent>;
  readonly report: (problem: string) => void;
}

/**
 * Throws `invalid_plan` unless the plan can run. `agents` must hold those that the plan names, and one for each
 * capability that it names.
 */
export function verifyPlan(plan: Plan, agents: Iterable<PlannedAgent>, options: VerifyOptions = {}): void {
  const problems = findPlanProblems(plan, agents, options);
  if (problems.length === 0) return;
  throw new WeirError("invalid_plan", `The plan is not valid. ${problems.join(" ")}`, { details: { problems } });
}

/** The first few things that are wrong with a plan, each a sentence that names the step and the mend. */
export function findPlanProblems(plan: Plan, agents: Iterable<PlannedAgent>, options: VerifyOptions = {}): string[] {
  const subPlans = Object.entries(plan.plans ?? {});
  if (allSteps(plan).length > MAX_PLAN_STEPS) return [`It has over ${MAX_PLAN_STEPS} steps. Use map for a list.`];
  if (subPlans.length > MAX_SUB_PLANS) return [`It has over ${MAX_SUB_PLANS} sub-plans. Save some as agents.`];
  const problems: string[] = [];
  const shared = {
    plan,
    agents: new Map(Array.from(agents, (agent) => [agent.name, agent])),
    agentNames: [...(options.agentNames ?? [])],
  };
  const checkBody = (body: PlanBody, place: string, input?: JsonObject): void => {
    const report = (problem: string): void => void problems.push(place + problem);
    const check: Check = { ...shared, body, input, report };
    if (Object.keys(body.steps).length === 0) report("It has no steps.");
    for (const [name, step] of Object.entries(body.steps)) {
      if (problems.length < MAX_PROBLEMS) checkStep(check, name, step);
    }
    for (const [name, binding] of Object.entries(body.outputs)) {
      checkBinding(check, `The output "${name}"`, binding, {});
      if (binding.transform) report(`The output "${name}" has no type to transform to. Remove transform.`);
    }
    const cycle = findStepCycle(body);
    if (cycle) report(`Steps wait for each other in a cycle: ${cycle.join(" -> ")}. Use loop to repeat work.`);
  };
  checkBody(plan, "", options.input);
  for (const [name, body] of subPlans) checkBody(body, `In the sub-plan "${name}": `);
  problems.push(...findNestingProblems(plan));
  return [...new Set(problems)].slice(0, MAX_PROBLEMS);
}

function checkStep(check: Check, name: string, step: Step): void {
  const subject = `Step "${name}"`;
  const { report, body } = check;
  if (name === PLAN_INPUT || !STEP_NAME.test(name)) {
    report(`${subject} needs another name: not "input", and without any of . / # ~ @`);
  }
  const kinds = [step.agent ?? step.capability, step.plan, step.ask].filter((kind) => kind !== undefined);
  if (kinds.length !== 1) report(`${subject} needs exactly one of agent, capability, plan and ask.`);
  if (step.map && step.loop) report(`${subject} has both map and loop. Put one of them in a sub-plan.`);
  if (step.fallback && (step.plan || step.ask)) report(`${subject} calls no agent, so it can have no fallback.`);
  if (step.map && !ownValue(step.inputs, step.map.over)) {
    const hint = didYouMean(step.map.over, Object.keys(step.inputs));
    report(`${subject} maps over "${step.map.over}", which is not among its inputs.${hint}`);
  }
  for (const other of step.after ?? []) {
    if (ownValue(body.steps, other)) continue;
    report(`${subject} comes after "${other}", which is no step.${didYouMean(other, Object.keys(body.steps))}`);
  }
  for (const { from } of [...conditionTests(step.when), ...conditionTests(step.loop?.until)]) {
    schemaAt({ ...check, input: undefined }, `The condition of step "${name}"`, from);
  }
  const signature = signatureOf(check, step);
  if (signature) {
    checkInputs(check, subject, step, signature.inputs);
    checkFeed(check, subject, step, signature);
  } else if (kinds.length === 1) report(`${subject} ${describeUnknown(check, step)}`);

  const helpers = (step.fallback ?? []).map((agent): [string, Step] => ["fallback", { ...step, agent }]);
  if (Object.values(step.compensate?.inputs ?? {}).some(({ transform }) => transform)) {
    report(`The compensation of step "${name}" must not wait on a transformation. Make that a step of its own.`);
  }
  if (step.compensate) helpers.push(["compensation", step.compensate]);
  for (const [role, helper] of helpers) {
    const ports = signatureOf(check, helper);
    if (ports) checkInputs(check, `The ${role} "${helper.agent}" of step "${name}"`, helper, ports.inputs);
    else report(`The ${role} of step "${name}" ${describeUnknown(check, helper)}`);
  }
}

function signatureOf({ agents, plan }: Check, step: Step): Signature | undefined {
  if (step.agent !== undefined) return agents.get(step.agent);
  if (step.capability !== undefined) return [...agents.values()].find((agent) => agent.capability === step.capability);
  if (step.ask) return { inputs: undefined, outputs: { answer: step.ask.schema ?? { type: "string" } } };
  const body = step.plan === undefined ? undefined : ownValue(plan.plans, step.plan);
  const outputs = Object.fromEntries(Object.keys(body?.outputs ?? {}).map((name) => [name, {}]));
  return body && { inputs: inputsOfPlan(body), outputs };
}

function describeUnknown({ agents, agentNames = [], plan }: Check, step: Step): string {
  if (step.agent !== undefined) {
    return `names the unknown agent "${step.agent}".${didYouMean(step.agent, [...agents.keys(), ...agentNames])}`;
  }
  if (step.capability !== undefined) {
    const known = [...agents.values()].flatMap((agent) => agent.capability ?? []);
    return `needs the capability "${step.capability}", which no agent has.${didYouMean(step.capability, known)}`;
  }
  return `names the unknown sub-plan "${step.plan}".${didYouMean(step.plan ?? "", Object.keys(plan.plans ?? {}))}`;
}

function checkInputs(check: Check, subject: string, step: Step, ports: Ports | undefined): void {
  for (const [name, binding] of Object.entries(step.inputs)) {
    const port = ports ? ownValue(ports, name) : {};
    if (!port) {
      const hint = didYouMean(name, Object.keys(ports ?? {})) || " It takes none.";
      check.report(`${subject} has no input "${name}".${hint}`);
    }
    const item = port && !isStreamingPort(port) ? port : {};
    const isList = step.map?.over === name;
    const wanted = isList ? { type: "array", items: item } : item;
    checkBinding(check, `${subject}, input "${name}",`, binding, wanted);
    if (binding.transform && (step.plan || step.ask)) {
      check.report(`${subject}, input "${name}", has no type to transform to. Remove transform.`);
    }
  }
  for (const [name, port] of Object.entries(ports ?? {})) {
    if (ownValue(step.inputs, name) || isOptionalPort(port)) continue;
    check.report(`${subject} leaves the input "${name}" unfed. Give it { from } or { value }.`);
  }
}

function checkFeed({ report }: Check, subject: string, step: Step, { inputs, outputs }: Signature): void {
  for (const [input, output] of Object.entries(step.loop?.feed ?? {})) {
    if (inputs && !ownValue(inputs, input)) {
      report(`${subject} loops into "${input}", which is no input.${didYouMean(input, Object.keys(inputs))}`);
    }
    if (!ownValue(outputs, resolvePortPath(outputs, output.split("."))[0] ?? "")) {
      report(`${subject} loops from "${output}", which is no output.${didYouMean(output, Object.keys(outputs))}`);
    }
  }
}

function checkBinding(check: Check, subject: string, binding: Binding, wanted: JsonObject): void {
  if ("value" in binding && isLongNumeral(binding.value) && schemaFits({ type: "integer" }, wanted)) return;
  const mayLack = hasAlternative(binding) || isOptionalPort(wanted);
  const within = mayLack && check.input ? { ...check, input: undefined } : check;
  const given: [string, JsonObject | undefined][] =
    "from" in binding
      ? bindingReferences(binding).map((reference) => [`"${reference}"`, schemaAt(within, subject, reference)])
      : [["its value", { type: jsonTypeOf(binding.value) }]];
  for (const [what, schema] of given) {
    if (!schema || binding.transform || schemaFits(schema, wanted)) continue;
    const types = `takes ${describeSchema(wanted)}, but ${what} is ${describeSchema(schema)}`;
    check.report(`${subject} ${types}. Feed it another value, or add transform: true.`);
  }
}

/** The schema of what a reference names. Where it names nothing, that is reported. */
function schemaAt(check: Check, subject: string, reference: string): JsonObject | undefined {
  const { source, path } = parseReference(reference);
  const refuse = (why: string, name: string, known: object): undefined => {
    check.report(`${subject} reads "${reference}", but ${why} "${name}".${didYouMean(name, Object.keys(known))}`);
    return undefined;
  };
  if (source === PLAN_INPUT) {
    const [name] = resolvePortPath(check.input ?? {}, path);
    const isMissing = check.input && name !== undefined && ownValue(check.input, name) === undefined;
    if (!isMissing) return {};
    // The typo may be in the input or in the plan, so the message lists the given names and suggests none.
    const given = Object.keys(check.input ?? {}).map((key) => `"${key}"`);
    check.report(
      `${subject} reads "${reference}", but the run's input has no "${name}". It has ${given.join(", ") || "nothing"}.`,
    );
    return undefined;
  }
  const step = ownValue(check.body.steps, source);
  if (!step) return refuse("there is no step", source, { ...check.body.steps, [PLAN_INPUT]: true });
  const outputs = signatureOf(check, step)?.outputs;
  if (!outputs) return undefined;
  const [port, ...keys] = resolvePortPath(outputs, path);
  if (port === undefined) return { type: "object" };
  const output = ownValue(outputs, port);
  if (!output) return refuse(`step "${source}" has no output`, port, outputs);
  let schema: JsonObject = step.map ? { type: "array", items: output } : output;
  for (const key of keys) {
    if (schema.type === "array" && !/^\d+$/.test(key) && key !== "length") return refuse("a list has no", key, {});
    const fields = schemaProperties(schema);
    const inner = schema.type === "array" && key !== "length" ? schemaItems(schema) : ownValue(fields, key);
    if (!inner && schema.additionalProperties === false) return refuse("that value has no field", key, fields);
    schema = inner ?? {};
  }
  return schema;
}
