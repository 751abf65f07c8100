import type { Session } from "@weir/client";
import { FORM_VIEW, isServiceAddress, type Message, matchesTags, valueAt } from "@weir/core";
import { askInConversation, type ReadLine } from "../ask-person.ts";
import type { CommandKit } from "../command-kit.ts";
import { showValue } from "../show-run.ts";
import { escapeControls, writeLine } from "../terminal.ts";
import { untilQuiet } from "../until-quiet.ts";

/** A conversation with an application's own agents, which listen for the user. It ends only when the input does. */
export async function converse(session: Session, readLine: ReadLine, transcript: Transcript): Promise<void> {
  const say = (text: string): Promise<unknown> => session.post({ value: text, tags: ["user"] });
  for (;;) {
    await untilQuiet(session);
    let wanted = await transcript.catchUp(session);
    const { questions, forms } = await session.status();
    const [question] = questions;
    if (question) {
      const said = await askInConversation(readLine, question, (value) =>
        session.answer({ question: question.id, value }),
      );
      if (said !== undefined) await session.cancel().then(() => say(said));
      continue;
    }
    if (wanted === undefined) {
      const text = (await readLine("\n> ")).trim();
      if (/^\/form\b/.test(text)) wanted = text.slice("/form".length).trim() || (forms.at(-1)?.id ?? "");
      else if (text !== "") await say(text);
    }
    if (wanted === undefined) continue;
    const form = forms.find(({ id }) => id === wanted);
    const said = form && (await askInConversation(readLine, form, (value) => session.submit({ form: form.id, value })));
    if (said) await say(said);
    if (!form) process.stderr.write(escapeControls(`Open forms: ${forms.map(({ id }) => id).join(", ") || "none"}.\n`));
  }
}

/** Prints what an end user is meant to see. */
export class Transcript {
  readonly #kit: CommandKit;
  readonly #outputs: string[] | undefined;
  #after = 0;

  constructor(kit: CommandKit, outputs: string[] | undefined) {
    this.#kit = kit;
    this.#outputs = outputs;
  }

  /** Gives the id of a form that came last of all, since that is what the agents now wait for. */
  async catchUp(session: Session): Promise<string | undefined> {
    let form: string | undefined;
    let lastError: string | undefined;
    for await (const message of session.read({ after: this.#after, follow: false })) {
      this.#after = message.seq;
      const { kind, tags, value } = message;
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

  #isOutput({ kind, from, tags }: Message): boolean {
    if (kind !== "data" || from === "user") return false;
    return this.#outputs ? matchesTags({ include: this.#outputs }, tags) : !isServiceAddress(from);
  }

  #print(message: Message, text: string): void {
    if (this.#kit.json) process.stdout.write(`${JSON.stringify(message)}\n`);
    else writeLine(`\n${text}`);
  }
}

function textOf({ value }: Message): string {
  const isChart = String(valueAt(value, ["$schema"])).includes("vega-lite");
  return isChart ? "(A chart, which the console draws.)" : showValue(value);
}
