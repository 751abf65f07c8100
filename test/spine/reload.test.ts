import { spawn } from "node:child_process";
import { once } from "node:events";
import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { expect, it, onTestFinished } from "vitest";
import { connect } from "weir";
import { scratchFolder } from "../support/scratch.ts";
import { take } from "./harness.ts";

const CLI = fileURLToPath(new URL("../../packages/cli/src/main.ts", import.meta.url));

const greeter = (description) => `
import { defineAgent, z } from "weir";
import { word } from "./words";
export const greeter = defineAgent({
  name: "greeter", description: "${description}", serial: true,
  inputs: { person: z.string() }, outputs: { greeting: z.string() }, listen: { person: { include: ["user"] } },
  async process({ person }, ctx) {
    if (person === "Slow") await ctx.ask({ prompt: "Ready?" });
    return { greeting: word + " " + person };
  },
});`;
const plain = (name, value) => `
import { defineAgent, z } from "weir";
export default defineAgent({ name: "${name}", outputs: { n: z.number() }, process: () => ({ n: ${value} }) });`;

it("weir up reloads agents as their files change, and survives code that does not load", async () => {
  const folder = scratchFolder();
  /** As editors do. */
  const save = (name, text) => {
    writeFileSync(join(folder, "new"), text);
    renameSync(join(folder, "new"), join(folder, name));
  };
  save("weir.yaml", "{ agents: [./agents.ts, ./plain.mjs], embedding: false, dataDir: ./data }");
  save("agents.ts", greeter("Greets"));
  save("words.ts", 'export const word = "Hello";');
  save("plain.mjs", plain("one", 1));
  const up = spawn(process.execPath, [
    "--import",
    "tsx",
    CLI,
    "up",
    "--port",
    "0",
    "--json",
    "--config",
    join(folder, "weir.yaml"),
  ]);
  onTestFinished(() => void up.kill("SIGKILL"));
  const said = createInterface(up.stderr)[Symbol.asyncIterator]();
  const change = async (name, text) => {
    save(name, text);
    for (let line = await said.next(); !line.done; line = await said.next())
      if (/eloaded/.test(line.value)) return line.value;
  };
  const weir = connect(JSON.parse((await once(up.stdout, "data"))[0]));
  const session = await weir.sessions.create({ agents: ["greeter"] });
  const greetings = session.read({ include: ["greeting"] })[Symbol.asyncIterator]();
  const next = async () => (await greetings.next()).value.value;
  const greet = (value) => session.post({ value, tags: ["user"] });

  await greet("Slow");
  await take(session, "form");
  expect(await change("words.ts", 'export const word = "Howdy";')).toMatch(/^Reloaded.*words\.ts/);
  await greet("Ada");
  await session.answer({ question: (await session.questions())[0].id, value: "yes" });
  expect([await next(), await next()]).toEqual([expect.stringMatching(/ Slow$/), "Howdy Ada"]);

  expect(await change("agents.ts", "export const = ;")).toMatch(/not reloaded.*agents\.ts/);
  expect(await change("agents.ts", greeter("Waves").replace("./words", "./later"))).toContain("not reloaded");
  await greet("Bo");
  expect(await next()).toBe("Howdy Bo");
  expect(await change("later.ts", 'export const word = "Hi";')).toContain("Reloaded");
  expect(await weir.agents.show({ name: "greeter" })).toMatchObject({ version: 2, description: "Waves" });

  await change("plain.mjs", plain("two", 2));
  const run = await session.run({ plan: { steps: { a: { agent: "two" } }, outputs: { n: { from: "a.n" } } } });
  expect(run.outputs).toEqual({ n: 2 });
  expect(await weir.agents.show({ name: "one" })).toMatchObject({ live: false });

  await greetings.return();
  up.kill("SIGTERM");
  expect(await once(up, "exit")).toEqual([0, null]);
});
