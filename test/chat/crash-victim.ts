/** A program that kills itself in mid-conversation: `crash-victim.ts FOLDER TAG NTH`, at the nth message with that tag. */
import { appendFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { scriptedModel } from "@weir/models";
import { createWeir, type Session } from "weir";
import { libraryAgents, plan, promptOf, waive, writeLibrary } from "./script.ts";

/** The model's answers depend on its prompt alone. It and the agents note each call in a file. */
export function crashSetup(folder: string) {
  const note = (line: string) => appendFileSync(join(folder, "calls"), `${line}\n`);
  const model = scriptedModel({
    replies(request) {
      const isDone = promptOf(request).includes("Done: waive-fine");
      note(isDone ? "model reply" : "model plan");
      const fine = { id: "r1", sql: "SELECT fine FROM desk.loans WHERE id = 501" };
      return isDone ? "That is done! I waived 4.5." : plan(fine, waive("r2", 501, { $from: "r1.fine" }));
    },
  });
  return {
    dataDir: join(folder, "data"),
    config: false as const,
    embedding: false,
    models: [model],
    agents: libraryAgents(note),
  };
}

export async function converse(session: Session) {
  await session.chat({ id: "first", message: "Waive the fine on 501" });
  return session.chat({ id: "second", message: "yes" });
}

if (process.argv[1].endsWith("crash-victim.ts")) {
  const [folder, tag, nth] = process.argv.slice(2);
  const weir = await createWeir(crashSetup(folder));
  await weir.sources.add(writeLibrary(folder)[0]);
  const session = await weir.sessions.create();
  writeSync(1, session.id);
  void converse(session);
  let seen = 0;
  for await (const _ of session.read({ include: tag === "any" ? undefined : [tag], chunks: true }))
    if (++seen === Number(nth)) process.kill(process.pid, "SIGKILL");
}
