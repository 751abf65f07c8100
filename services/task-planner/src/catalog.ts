import { type AgentSpec, isOptionalPort, type Step } from "@weir/core";
import { contentWords, splitWords, stem, terms, WordIndex } from "@weir/search";

const NAME_WEIGHT = 2;
const PORT_WEIGHT = 0.3;
const MAX_EMBEDDED_LENGTH = 400;

/** An agent with what planning reads from it again and again. */
export interface Entry {
  readonly agent: AgentSpec;
  readonly name: string;
  /** The words of its name, and their stems. */
  readonly nameWords: readonly string[];
  readonly nameTerms: readonly string[];
  /** Of its name and its description. */
  readonly terms: ReadonlySet<string>;
  /** What is embedded for it. */
  readonly text: string;
  /** Its required inputs and its outputs, by `portKey`. */
  readonly needs: readonly string[];
  readonly gives: ReadonlySet<string>;
}

/** The same for `geoId` and `geo_id`. */
export const portKey = (port: string): string => splitWords(port).join("");

/** The agents that a plan may use. */
export class Catalog {
  readonly entries: readonly Entry[];
  readonly words = new WordIndex<Entry>();
  readonly #byName: ReadonlyMap<string, Entry>;
  readonly #nameTerms = new Map<string, number>();
  readonly #givers = new Map<string, Entry[]>();

  constructor(agents: readonly AgentSpec[]) {
    this.entries = agents.filter(({ plannable = true }) => plannable).map(toEntry);
    this.#byName = new Map(this.entries.map((entry) => [entry.name, entry]));
    for (const entry of this.entries) {
      const { description, inputs, outputs } = entry.agent;
      const ports = terms([...Object.keys(inputs), ...Object.keys(outputs)].join(" "));
      const weights = new Map(ports.map((term) => [term, PORT_WEIGHT]));
      for (const term of terms(description)) weights.set(term, (weights.get(term) ?? 0) + 1);
      for (const term of entry.nameTerms) weights.set(term, (weights.get(term) ?? 0) + NAME_WEIGHT);
      this.words.put(entry, weights);
      for (const term of entry.nameTerms) this.#nameTerms.set(term, this.namedWith(term) + 1);
      for (const key of entry.gives) {
        if (entry.needs.includes(key)) continue;
        if (!this.#givers.get(key)?.push(entry)) this.#givers.set(key, [entry]);
      }
    }
  }

  get(name: string): Entry | undefined {
    return this.#byName.get(name);
  }

  /** How many agents have this term in their names. */
  namedWith(term: string): number {
    return this.#nameTerms.get(term) ?? 0;
  }

  /** The step's agent, or one of its capability. */
  forStep({ agent, capability }: Step): Entry | undefined {
    const named = agent === undefined ? undefined : this.get(agent);
    return (
      named ??
      (capability === undefined ? undefined : this.entries.find((entry) => entry.agent.capability === capability))
    );
  }

  /** The agents that have such an output, and do not merely pass it on. */
  giversOf(key: string): readonly Entry[] {
    return this.#givers.get(key) ?? [];
  }
}

function toEntry(agent: AgentSpec): Entry {
  const { name, description, inputs, outputs } = agent;
  const nameWords = [...new Set(contentWords(name))];
  const nameTerms = nameWords.map(stem);
  return {
    agent,
    name,
    nameWords,
    nameTerms,
    terms: new Set([...nameTerms, ...terms(description)]),
    text: `${splitWords(name).join(" ")}: ${description}`.slice(0, MAX_EMBEDDED_LENGTH),
    needs: Object.entries(inputs).flatMap(([port, schema]) => (isOptionalPort(schema) ? [] : portKey(port))),
    gives: new Set(Object.keys(outputs).map(portKey)),
  };
}
