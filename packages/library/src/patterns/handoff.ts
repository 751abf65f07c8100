import { type Agent, defineAgent } from "@weir/agent";
import { isJsonObject, WeirError } from "@weir/core";
import { z } from "zod";
import { checkLimits, checkPorts, definitionError } from "../definition-checks.ts";
import { type AgentOptions, calling, callMember, inputsOf, type Member, namesOf } from "../member.ts";
import { outcomeOf } from "./outcome.ts";

export interface HandoffOptions extends AgentOptions {
  /** What is handed on, in place of a transcript. It is checked after every turn. */
  readonly state: z.ZodObject;
  /**
   * The first begins. Each is given the `state`, and may give `update`, the fields that change, and `next`, the name of
   * another. The work ends with the first that names no one.
   */
  readonly agents: readonly Member[];
  /** 10 by default. */
  readonly maxHandoffs?: number;
}

/** Passes typed state among specialists. At the ceiling it gives the state as it stands, as `ceiling`. */
export function handoff({ state: schema, agents, maxHandoffs = 10, ...options }: HandoffOptions): Agent {
  const [first] = agents;
  if (!first) throw definitionError(options.name, "needs at least one agent to call.");
  checkLimits(options.name, { maxHandoffs });
  for (const agent of agents) checkPorts(options.name, agent, "inputs", "state");
  return defineAgent({
    description: first.spec?.description,
    ...calling(agents),
    ...options,
    inputs: { ...inputsOf(agents), state: schema },
    outputs: { state: schema, outcome: outcomeOf(["done", "ceiling"], { trail: z.array(z.string()) }) },
    async process(inputs, ctx) {
      const trail: string[] = [];
      let { state } = inputs;
      for (let holder = first; ; ) {
        const { update, next } = await callMember(ctx, holder, { ...inputs, state });
        trail.push(holder.name);
        const changes = update ?? {};
        if (!isJsonObject(changes)) throw badHandoff(holder, "must give an object as its update.");
        const updated = schema.safeParse({ ...state, ...changes });
        if (!updated.success)
          throw badHandoff(holder, `left a state that is not valid. ${z.prettifyError(updated.error)}`);
        state = updated.data;
        if (!next) return { state, outcome: { status: "done", trail } } as const;
        const taker = agents.find(({ name }) => name === next);
        if (!taker)
          throw badHandoff(holder, `handed on to "${next}", who is not one of: ${namesOf(agents).join(", ")}.`);
        if (trail.length > maxHandoffs) return { state, outcome: { status: "ceiling", trail } } as const;
        holder = taker;
      }
    },
  });
}

function badHandoff({ name }: Member, why: string): WeirError {
  return new WeirError("invalid_handoff", `"${name}" ${why}`);
}
