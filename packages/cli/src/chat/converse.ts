import type { Session } from "@weir/client";
import { FORM_VIEW, isServiceAddress, type Message, matchesTags, TURN, valueAt } from "@weir/core";
import { askInConversation, type ReadLine } from "../ask-person.ts";
import type { CommandKit } from "../command-kit.ts";
import { showValue } from "../show-run.ts";
import { tell, writeJsonLine, writeLine } from "../terminal.ts";
import { untilQuiet } from "../until-quiet.ts";

/** A conversation with an application's own agents, which listen for the user. It ends only when the input does. */
export async function converse(session: Session, readLine: ReadLine, transcript: Transcript): Promise<void> {
  for (;;) await session.post({ value: await nextMessage(session, readLine, transcript), tags: ["user"] });
}

/** Prints what the session's agents have sent and asks their questions and forms, until the person says something else. */
export async function nextMessage(session: Session, readLine: ReadLine, transcript: Transcript): Promise<string> {
  for (;;) {
    await untilQuiet(session);
    const awaited = await transcript.catchUp(session);
    const question = (await session.questions()).find(({ id }) => !transcript.isAskedByTurn(id));
    if (question) {
      const said = await askInConversation(readLine, question, (value) =>
        session.answer({ question: question.id, value }),
      );
      if (said !== undefined) return session.cancel().then(() => said);
      continue;
    }
    const line = awaited === undefined ? (await readLine("\n> ")).trim() : "";
    const form = awaited ?? formNamedBy(line);
    const said = form === undefined ? line : await fillInForm(form, session, readLine);
    if (said) return said;
  }
}

/** The id in "/form ID". An empty one stands for the latest form. */
const formNamedBy = (line: string): string | undefined => /^\/form\b(.*)/.exec(line)?.[1]?.trim();

/** Asks a standing form and submits it. Gives what the person said instead, if they moved on. */
async function fillInForm(id: string, session: Session, readLine: ReadLine): Promise<string | undefined> {
  const { forms } = await session.status();
  const form = forms.findLast((each) => id === "" || each.id === id);
  if (form) return askInConversation(readLine, form, (value) => session.submit({ form: form.id, value }));
  tell(`Open forms: ${forms.map((each) => each.id).join(", ") || "none"}.`);
  return undefined;
}

/** Prints what an end user is meant to see. */
export class Transcript {
  readonly #kit: CommandKit;
  readonly #outputs: string[] | undefined;
  readonly #turns = new Set<string>();
  readonly #turnQuestions = new Set<string>();
  #after = 0;

  constructor(kit: CommandKit, outputs: string[] | undefined) {
    this.#kit = kit;
    this.#outputs = outputs;
  }

  /** Prints the new messages. Returns the id of a form if it came last, since the agents then wait for it. */
  async catchUp(session: Session): Promise<string | undefined> {
    let form: string | undefined;
    let lastError: string | undefined;
    for await (const message of session.read({ after: this.#after, follow: false })) {
      this.#after = message.seq;
      const { kind, tags, value, run } = message;
      // A turn's reply says all that came of it.
      if (run !== undefined && tags[0] === TURN) this.#turns.add(run);
      if (run !== undefined && this.#turns.has(run)) {
        if (tags[0] === "form") this.#turnQuestions.add(String(valueAt(value, ["id"])));
        continue;
      }
      if (kind === "data" && tags[0] === FORM_VIEW) {
        form = valueAt(value, ["closed"]) ? undefined : String(valueAt(value, ["id"]));
      } else if (kind === "control" && tags[0] === "error") {
        // A failure is logged again by each caller that it passes through.
        const error = String(valueAt(value, ["message"]));
        if (error !== lastError) this.#print(message, `! ${error}`);
        lastError = error;
      } else if (this.#isOutput(message)) {
        form = undefined;
        this.#print(message, textOf(message));
      }
    }
    return form;
  }

  /** The next message answers such a question. */
  isAskedByTurn(question: string): boolean {
    return this.#turnQuestions.has(question);
  }

  #isOutput({ kind, from, tags }: Message): boolean {
    if (kind !== "data" || from === "user") return false;
    return this.#outputs ? matchesTags({ include: this.#outputs }, tags) : !isServiceAddress(from);
  }

  #print(message: Message, text: string): void {
    if (this.#kit.json) writeJsonLine(message);
    else writeLine(`\n${text}`);
  }
}

function textOf({ value }: Message): string {
  const isChart = String(valueAt(value, ["$schema"])).includes("vega-lite");
  return isChart ? "(A chart, which the console draws.)" : showValue(value);
}
