import { valueAt } from "../json.ts";
import { matchesTags } from "../tags.ts";
import type { OpenQuestion, SessionStatus } from "./status.ts";

/** The tags of a message that a person types. */
export const USER_TAGS = ["user"];

export const listensToUser = ({ agents }: SessionStatus): boolean =>
  agents.some(({ places }) => places.some(({ listen }) => matchesTags(listen, USER_TAGS)));

/** Whether Weir itself holds an action for an approver, rather than an agent asking its user. */
export function isApproval({ agent, value, schema }: Pick<OpenQuestion, "agent" | "value" | "schema">): boolean {
  const decides = ["decision", "action"].some((field) => valueAt(schema, ["properties", field]) !== undefined);
  return decides && valueAt(value, ["agent"]) === agent;
}
