import { type Agent, type AgentDefinition, defineAgent, type PlanInput, type Session, type WeirOptions, z } from "weir";
import { openWeir, take } from "../spine/harness.ts";

export const greeter = defineAgent({
  name: "greeter",
  description: "Greets a person in their language",
  inputs: { person: z.string(), language: z.string() },
  outputs: { greeting: z.string() },
  process: ({ person, language }) => ({ greeting: `${/^fr/i.test(language) ? "Bonjour" : "Hello"}, ${person}` }),
});

const TEXT = { text: z.string() };
type TextDefinition = AgentDefinition<typeof TEXT, typeof TEXT>;

/** Makes agents from text to text, and keeps the order in which their handlers started. */
export function textAgents() {
  const calls: string[] = [];
  const agent = (name: string, { process, ...rest }: Partial<TextDefinition> = {}) =>
    defineAgent({
      name,
      inputs: TEXT,
      outputs: TEXT,
      ...rest,
      process(inputs, ctx) {
        calls.push(name);
        return process ? process(inputs, ctx) : { text: `${inputs.text}>${name}` };
      },
    });
  const failing = (name: string, rest: Partial<TextDefinition> = {}) =>
    agent(name, { ...rest, process: () => Promise.reject(new Error(`${name} is down`)) });
  return { calls, agent, failing };
}

/** A step that is fed the text of another, or an empty one. */
export const call = (agent: string, after?: string, rest: Partial<PlanInput["steps"][string]> = {}) => ({
  agent,
  inputs: { text: after === undefined ? { value: "" } : { from: `${after}.text` } },
  ...rest,
});

export const textOf = (step: string) => ({ text: { from: `${step}.text` } });

export async function openSession(agents: Agent[], options: WeirOptions = {}): Promise<Session> {
  return (await openWeir(agents, options)).sessions.create({});
}

/** Waits for the session's nth question. */
export async function question(session: Session, nth = 1) {
  return (await take(session, "form", nth)).at(-1)?.value as { id: string; prompt: string; value?: unknown };
}

export async function answer(session: Session, nth: number, value: unknown) {
  const asked = await question(session, nth);
  await session.answer({ question: asked.id, value: value as never });
  return asked;
}
