import { dirname, resolve } from "node:path";
import { didYouMean, isJsonObject, messageOf, parse, WeirError } from "@weir/core";
import { type AgentRegistrationInput, AgentRegistrationSchema } from "@weir/messages";
import { completeAgent } from "./complete-agent.ts";

const FIELDS = Object.keys(AgentRegistrationSchema.shape);
/** What `weir agents show --json` adds, so that its output can be applied again. */
const STATE_FIELDS = ["version", "versions", "disabled", "held", "live", "pending", "usedBy", "uses"];

/** The agents in a file's data: one agent, a list of them, or such a list under `agents`. A misspelt field is refused. */
export function agentsInFile(data: unknown, path: string): AgentRegistrationInput[] {
  const content = isJsonObject(data) && "agents" in data ? data.agents : data;
  if (content === null) throw new WeirError("bad_file", `${path} holds no agents. Give one, or a list of them.`);
  const entries: unknown[] = Array.isArray(content) ? content : [content];
  return entries.map((entry, at) => {
    const fields = isJsonObject(entry) ? entry : {};
    const what = `${path}: agent ${at + 1}${typeof fields.name === "string" ? ` ("${fields.name}")` : ""}`;
    const stray = Object.keys(fields).find((field) => !FIELDS.includes(field) && !STATE_FIELDS.includes(field));
    if (stray !== undefined) {
      throw new WeirError("invalid_agent", `${what} has the unknown field "${stray}".${didYouMean(stray, FIELDS)}`);
    }
    const { effect, ...agent } = parse(AgentRegistrationSchema, entry, { what, code: "invalid_agent" });
    // The registry infers an effect that was left out from the adapter.
    return fields.effect === undefined ? agent : { ...agent, effect };
  });
}

/** As `agentsInFile`, with the ports that each adapter implies, and with paths that start from the file's folder. */
export async function completeAgentsInFile(data: unknown, path: string): Promise<AgentRegistrationInput[]> {
  const complete = (agent: AgentRegistrationInput): Promise<AgentRegistrationInput> =>
    completeAgent(agent, dirname(resolve(path))).catch((cause: unknown) => {
      throw new WeirError("invalid_agent", `${path}: ${messageOf(cause)}`, { cause });
    });
  return Promise.all(agentsInFile(data, path).map((agent) => (agent.adapter ? complete(agent) : agent)));
}

/** Whether a document is meant as agents' registrations. */
export const holdsAgents = (document: unknown): boolean =>
  Array.isArray(document)
    ? document.every(isJsonObject)
    : isJsonObject(document) && Boolean(document.agents ?? document.name);
