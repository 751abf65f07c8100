import { didYouMean, type JsonObject, ownValue, type Step, WeirError } from "@weir/core";
import { DerivedAdapterSchema, type RegisteredAgent } from "@weir/messages";
import type { Weir } from "@weir/weir/create-weir.ts";
import type { Subject } from "../cases/subject.ts";

/** The names of the extra plan outputs that expose the tuned step's inputs and outputs. */
const [EXPOSED_INPUT, EXPOSED_OUTPUT] = ["tuned step's input ", "tuned step's output "];

export type Example = { readonly input: JsonObject; readonly output: JsonObject };

/** The properties that tuning sets. */
export type Prompt = { readonly instructions?: string; readonly examples?: readonly Example[] };

/** The step of a subject whose prompt is searched. */
export class TunedStep {
  readonly subject: Subject;
  readonly name: string;
  readonly agent: RegisteredAgent;
  readonly #step: Step;
  readonly #isPrompt: boolean;

  private constructor(subject: Subject, name: string, agent: RegisteredAgent, isPrompt: boolean) {
    this.#isPrompt = isPrompt;
    this.subject = subject;
    this.name = name;
    this.agent = agent;
    this.#step = subject.plan.steps[name] as Step;
  }

  /** `wanted` may be left out where only one step can be tuned. */
  static async find(weir: Weir, subject: Subject, wanted: string | undefined): Promise<TunedStep> {
    const { steps } = subject.plan;
    if (wanted !== undefined && (subject.agent || !ownValue(steps, wanted))) {
      const hint = subject.agent ? " --step is for a plan." : didYouMean(wanted, Object.keys(steps));
      throw new WeirError("usage", `${subject.name} has no step "${wanted}".${hint}`);
    }
    const found: TunedStep[] = [];
    for (const [name, { agent, version }] of Object.entries(steps)) {
      if (agent === undefined || (wanted ?? name) !== name) continue;
      const known = subject.agent ?? (await weir.agents.show({ name: agent, version }));
      const tuned = new TunedStep(subject, name, known, await isPrompt(weir, known));
      if (tuned.reads("instructions") || tuned.reads("examples")) found.push(tuned);
    }
    const [only, ...others] = found;
    if (only && others.length === 0) return only;
    if (only) throw new WeirError("usage", `Choose a step with --step: ${found.map(({ name }) => name).join(", ")}.`);
    const why = 'Tuning needs an agent that is a prompt, or that reads the property "instructions" or "examples".';
    throw new WeirError("invalid_input", `There is nothing to tune in ${wanted ?? subject.name}. ${why}`);
  }

  /** The step's current properties. */
  get properties(): JsonObject {
    return { ...this.agent.properties, ...this.#step.properties };
  }

  /** Whether the agent reads this property. A prompt in the registry reads both without declaring them. */
  reads(property: keyof Prompt): boolean {
    return this.#isPrompt || Object.hasOwn(this.agent.properties ?? {}, property);
  }

  with(prompt: Prompt): Subject {
    const { plan } = this.subject;
    const step = { ...this.#step, properties: { ...this.#step.properties, ...prompt } as Step["properties"] };
    return { ...this.subject, plan: { ...plan, steps: { ...plan.steps, [this.name]: step } } };
  }

  /**
   * The subject with extra outputs that expose the step, for `exampleIn`. A step that maps, loops or transforms exposes
   * nothing.
   */
  get withStepExposed(): Subject {
    const { plan } = this.subject;
    const { inputs, map, loop } = this.#step;
    if (this.subject.agent) return this.subject;
    if (map || loop || Object.values(inputs).some(({ transform }) => transform)) return this.subject;
    const shown = [
      ...Object.entries(inputs).map(([port, fed]) => [
        EXPOSED_INPUT + port,
        "from" in fed ? { default: null, ...fed } : fed,
      ]),
      ...Object.keys(this.agent.outputs).map((port) => [
        EXPOSED_OUTPUT + port,
        { from: `${this.name}.${port}`, default: null },
      ]),
    ];
    return { ...this.subject, plan: { ...plan, outputs: { ...plan.outputs, ...Object.fromEntries(shown) } } };
  }

  /** What the step was given and gave, in a run of `withStepExposed`. */
  exampleIn(input: JsonObject, outputs: JsonObject): Example | undefined {
    const under = (prefix: string): JsonObject =>
      Object.fromEntries(
        Object.entries(outputs)
          .filter(([name, value]) => name.startsWith(prefix) && value !== null)
          .map(([name, value]) => [name.slice(prefix.length), value]),
      );
    const seen = this.subject.agent
      ? { input, output: under("") }
      : { input: under(EXPOSED_INPUT), output: under(EXPOSED_OUTPUT) };
    return Object.keys(seen.output).length > 0 ? seen : undefined;
  }
}

async function isPrompt(weir: Weir, { adapter }: RegisteredAgent): Promise<boolean> {
  const { base: name, version } = DerivedAdapterSchema.safeParse(adapter).data ?? {};
  return name === undefined ? adapter?.kind === "model" : isPrompt(weir, await weir.agents.show({ name, version }));
}
