import { type OpenQuestion, readAnswer, WeirError } from "@weir/core";
import { isConfirmation } from "../turn/forms.ts";
import type { Connection } from "./connection.ts";

/** What the client's model is told about a confirmation that was not elicited. */
export const howToConfirm = ({ origin }: Connection, session: string): string =>
  `Only the user can confirm this, and no tool can do it for them. Ask them to answer in Weir's console, at ${origin}/#/sessions/${session}`;

/**
 * Call this before text from a tool's arguments goes to a session. A model wrote that text, so it must not confirm a
 * write. A plain yes is refused, and any other text first declines the open confirmations, so that the planner cannot
 * read it as a yes. Returns those that it declined.
 */
export async function declineConfirmations(
  connection: Connection,
  session: string,
  text: string,
): Promise<OpenQuestion[]> {
  const { api } = connection;
  const open = (await api.status(session)).questions.filter(isConfirmation);
  if (open.some(({ schema }) => readAnswer(text, schema) === true))
    throw new WeirError("confirmation_required", `Nothing was done. ${howToConfirm(connection, session)}`);
  for (const { id } of open) await api.send(session, { kind: "answer", question: id, value: false });
  return open;
}
