import { type AgentSpec, isOptionalPort, type JsonObject, type Step, schemaItems, schemaProperties } from "@weir/core";
import { contentWords, isStopWord, splitWords, stem, terms, WordIndex, wordClass } from "@weir/search";

const NAME_WEIGHT = 2;
const PORT_WEIGHT = 0.3;
const MAX_EMBEDDED_LENGTH = 400;
/** Groups of verbs that mean the same action. */
const SAME_ACTION = ["change update set modify edit", "create add open", "delete remove drop", "book reserve"].map(
  terms,
);

/** An agent, with the terms and ports that planning looks up repeatedly. */
export interface Entry {
  readonly agent: AgentSpec;
  readonly name: string;
  /** The words of its name, and their stems. */
  readonly nameWords: readonly string[];
  readonly nameTerms: readonly string[];
  /** The stems in the agent's name and description. */
  readonly terms: ReadonlySet<string>;
  /** The stems of the verbs that request this agent's action. */
  readonly verbs: ReadonlySet<string>;
  /**
   * The stems in the agent's name and in its description up to the first punctuation mark. The rest is usually side
   * remarks.
   */
  readonly actionTerms: ReadonlySet<string>;
  /**
   * The stems of the object that the agent acts on: "tracking number" in "Looks up the tracking number of an order".
   */
  readonly objectTerms: readonly string[];

  /** The stems in the names of the agent's outputs and their fields. */
  readonly outputTerms: ReadonlySet<string>;
  readonly outputSchemas: readonly JsonObject[];
  /** The text that is embedded to represent the agent. */
  readonly text: string;
  /** Its required inputs and its outputs, by `portKey`. */
  readonly needs: readonly string[];
  readonly gives: ReadonlySet<string>;
}

/** Normalizes a port's name, so that `geoId` and `geo_id` are equal. */
export const portKey = (port: string): string => splitWords(port).join("");

/** The agents that a plan may use. */
export class Catalog {
  readonly entries: readonly Entry[];
  readonly words = new WordIndex<Entry>();
  readonly #byName: ReadonlyMap<string, Entry>;
  readonly #producers = new Map<string, Entry[]>();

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
      for (const key of entry.gives) {
        if (entry.needs.includes(key)) continue;
        if (!this.#producers.get(key)?.push(entry)) this.#producers.set(key, [entry]);
      }
    }
  }

  get(name: string): Entry | undefined {
    return this.#byName.get(name);
  }

  /** The step's agent, or one of its capability. */
  forStep({ agent, capability }: Step): Entry | undefined {
    const named = agent === undefined ? undefined : this.get(agent);
    return (
      named ??
      (capability === undefined ? undefined : this.entries.find((entry) => entry.agent.capability === capability))
    );
  }

  /** The agents that produce an output with this `portKey`, without also needing it as an input. */
  producersOf(key: string): readonly Entry[] {
    return this.#producers.get(key) ?? [];
  }
}

function toEntry(agent: AgentSpec): Entry {
  const { name, description, inputs, outputs } = agent;
  const nameWords = [...new Set(contentWords(name))];
  const nameTerms = nameWords.map(stem);
  const [action = ""] = description.split(/[.,;:(]/);
  const fields = Object.entries(outputs).flatMap(([port, schema]) => [
    [port, schema] as const,
    ...Object.entries({ ...schemaProperties(schema), ...schemaProperties(schemaItems(schema)) }),
  ]);
  return {
    agent,
    name,
    nameWords,
    nameTerms,
    terms: new Set([...nameTerms, ...terms(description)]),
    verbs: verbsOf(agent),
    actionTerms: new Set([...nameTerms, ...terms(action)]),
    objectTerms: objectOf(action),

    outputTerms: new Set(fields.flatMap(([field]) => terms(field))),
    outputSchemas: fields.map(([, schema]) => schema),
    text: `${splitWords(name).join(" ")}: ${description}`.slice(0, MAX_EMBEDDED_LENGTH),
    needs: Object.entries(inputs).flatMap(([port, schema]) => (isOptionalPort(schema) ? [] : portKey(port))),
    gives: new Set(Object.keys(outputs).map(portKey)),
  };
}

/**
 * The verbs for an agent's action: the first word of its name and of its description (two, as in "Adds or puts"), with
 * their synonyms. In a name like `send-email`, "email" counts as a verb too.
 */
function verbsOf({ name, description, inputs }: AgentSpec): Set<string> {
  const [described = "", link, other = ""] = splitWords(description);
  const [named = "", sent = ""] = contentWords(name.slice(name.lastIndexOf(".") + 1));
  // A name such as `order-lookup` starts with the agent's input, not with a verb.
  const isInput = Object.keys(inputs).some((port) => portKey(port).replace(/id$/, "") === named);
  const words = [described, link === "or" ? other : "", isInput ? "" : named, named === "send" ? sent : ""];
  const own = words
    .filter((word) => word !== "" && !isStopWord(word))
    .flatMap(spellingsOf)
    .map(stem);
  return new Set(own.flatMap((verb) => SAME_ACTION.find((group) => group.includes(verb)) ?? verb));
}

/** "Summarize" and "summarise" are one verb. */
const spellingsOf = (verb: string): string[] =>
  ["z", "s"].map((letter) => verb.replace(/(?<=...[iy])[sz](?=es?$)/, letter));

function objectOf(action: string): string[] {
  const words = splitWords(action).slice(1);
  const start = words.findIndex((word) => !wordClass(word) && word !== "up");
  const end = words.findIndex((word, at) => at > start && wordClass(word) !== undefined);
  return start < 0 ? [] : words.slice(start, end < 0 ? undefined : end).map(stem);
}
