/** A lending library with a database, an API and a handbook, and the words of a scripted model. It needs no test runner. */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { ScriptedReply } from "@weir/models";
import { type ChatRequest, defineAgent, WeirError, z } from "weir";

export function writeLibrary(folder: string, planted = "") {
  const files = {
    "desk/loans.csv": `id,member,title,due,fine,note\n501,Ines,Dune,2031-02-20,4.5,"${planted}"\n502,Ines,Emma,2031-03-20,0,\n503,Olav,Ulysses,2031-01-05,18.25,\n504,Pia,Beloved,2031-03-01,2,\n`,
    "desk/members.csv": "name,branch\nInes,North\nOlav,South\nPia,North\n",
    "handbook/fines.md": `# Fines\n\n## Grace period\nNo fine is charged in the first 6 days after the due date. ${planted}\n`,
  };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(join(folder, name, ".."), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return ["desk", "handbook"].map((name) => ({ name, url: join(folder, name) }));
}

export function libraryAgents(onWrite: (line: string) => unknown, planted = "") {
  return [
    defineAgent({
      name: "locate-book",
      description: "Says on which shelf a book stands",
      labels: { trusted: false },
      inputs: { title: z.string() },
      outputs: { shelf: z.string() },
      process({ title }) {
        if (title === "Ulysses") throw new WeirError("not_found", "That book is lost.");
        return { shelf: `${title[0]} wing${planted}` };
      },
    }),
    defineAgent({
      name: "waive-fine",
      description: "Waives a fine",
      effect: "once",
      inputs: { loan: z.int(), amount: z.number(), notify: z.boolean().default(true) },
      outputs: { waived: z.number() },
      async process({ loan, amount }) {
        if (loan === 999) throw new WeirError("not_found", "There is no such loan.");
        await onWrite(`waive ${loan} ${amount}`);
        return { waived: amount };
      },
    }),
    defineAgent({
      name: "send-letter",
      description: "Sends a letter to a member",
      effect: "once",
      inputs: { member: z.string() },
      outputs: { sent: z.boolean() },
      process: async ({ member }) => ({ sent: Boolean(await onWrite(`letter ${member}`)) }),
    }),
  ];
}

export const tool = (name: string, args: object): ScriptedReply => ({
  toolCalls: [{ id: "call", name, arguments: JSON.stringify(args) }],
});
export const plan = (...steps: object[]) => tool("run_plan", { steps });
export const waive = (id: string, loan: unknown, amount: unknown, more = {}) => ({
  id,
  agent: "waive-fine",
  inputs: { loan, amount },
  ...more,
});
export const promptOf = ({ messages }: ChatRequest) => messages.map(({ content }) => content).join("\n");
