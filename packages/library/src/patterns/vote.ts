import { type Agent, defineAgent } from "@weir/agent";
import { canonicalJson, groupBy, type Json } from "@weir/core";
import { z } from "zod";
import { checkLimits, checkPorts, checkRepeatable, definitionError } from "../definition-checks.ts";
import {
  type AgentOptions,
  calling,
  inputsOf,
  type Member,
  type Outputs,
  outputsOf,
  successfulOutputs,
  tryMember,
} from "../member.ts";
import { outcomeOf } from "./outcome.ts";

export interface VoteOptions extends AgentOptions {
  /** One agent may be listed several times. Each is also given `attempt`, its place in this list. */
  readonly voters: readonly Member[];
  /** The output that is counted. `answer` by default. */
  readonly on?: string;
  /** How many must agree. More than half by default. A voter that fails agrees with no one. */
  readonly quorum?: number;
}

export interface DebateOptions extends VoteOptions {
  /** The first vote included. 3 by default. */
  readonly maxRounds?: number;
}

/** Asks the voters at once, and gives the commonest answer. Short of the quorum, or on a tie, its status is `split`. */
export function vote(options: VoteOptions): Agent {
  return poll(options, 1);
}

/**
 * A vote in rounds, until the quorum agrees: here all voters by default. From the second round on, each voter is given
 * `previous`, its own last outputs, and `others`, theirs. At the ceiling it gives the commonest answer, as `split`.
 */
export function debate({ maxRounds = 3, ...options }: DebateOptions): Agent {
  checkLimits(options.name, { maxRounds });
  for (const voter of options.voters) checkPorts(options.name, voter, "inputs", "others");
  return poll({ ...options, quorum: options.quorum ?? options.voters.length }, maxRounds);
}

function poll(definition: VoteOptions, maxRounds: number): Agent {
  const { voters, on = "answer", quorum = Math.floor(voters.length / 2) + 1, ...options } = definition;
  checkRepeatable(options.name, voters);
  checkLimits(options.name, { quorum });
  if (quorum > voters.length)
    throw definitionError(options.name, `has ${voters.length} voters for a quorum of ${quorum}.`);
  for (const voter of voters) checkPorts(options.name, voter, "outputs", on);
  return defineAgent({
    description: voters[0]?.spec?.description,
    ...calling(voters),
    ...options,
    inputs: inputsOf(voters, "attempt", "previous", "others"),
    outputs: { ...outputsOf(voters), outcome: outcomeOf(["done", "split"], { votes: z.int(), rounds: z.int() }) },
    async process(inputs, ctx) {
      let said: (Outputs | undefined)[] = [];
      for (let rounds = 1; ; rounds++) {
        const heardBy = (own: number): object =>
          rounds === 1 ? {} : { previous: said[own], others: said.filter((one, at) => one && at !== own) };
        const results = await Promise.all(
          voters.map((voter, attempt) => tryMember(ctx, voter, { ...inputs, attempt, ...heardBy(attempt) })),
        );
        const [most = [], next = []] = groupsOfEqual(successfulOutputs(results), on);
        const isAgreed = most.length >= quorum && most.length > next.length;
        if (isAgreed || rounds === maxRounds)
          return { ...most[0], outcome: { status: isAgreed ? "done" : "split", votes: most.length, rounds } } as const;
        said = results.map((result) => (result.ok ? result.outputs : undefined));
      }
    },
  });
}

/** Groups equal answers, the largest group first. Case and spacing are ignored. */
function groupsOfEqual(ballots: readonly Outputs[], on: string): Outputs[][] {
  const plain = (answer: Json): Json =>
    typeof answer === "string" ? answer.trim().toLowerCase().replace(/\s+/g, " ") : answer;
  const answered = ballots.filter((ballot) => ballot[on] !== undefined);
  const byAnswer = groupBy(answered, (ballot) => canonicalJson(plain(ballot[on] as Json)));
  return [...byAnswer.values()].sort((a, b) => b.length - a.length);
}
