import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { scratchFolder } from "../support/scratch.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Runs a module that imports the built package. It has `dataDir`, and `loaded`, the files that Node has compiled. */
async function resultOf(program: string) {
  const source = `
    import { Session } from "node:inspector";
    const loaded = [];
    const inspector = new Session();
    inspector.connect();
    inspector.on("Debugger.scriptParsed", ({ params: { url } }) => url.startsWith("file:") && loaded.push(url));
    inspector.post("Debugger.enable");
    const dataDir = ${JSON.stringify(scratchFolder())};
    console.log(JSON.stringify(await (async () => { ${program} })()));`;
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", source], { cwd: ROOT });
  return JSON.parse(stdout);
}

const GREETER = `
  const greeter = defineAgent({
    name: "greeter",
    description: "Greets a person by name",
    inputs: { name: z.string().min(2).describe("Whom to greet") },
    outputs: { greeting: z.string() },
    process: ({ name }) => ({ greeting: "Hello, " + name }),
  });
  const open = () => createWeir({ dataDir, config: false, embedding: false, agents: [greeter] });
  const plan = {
    steps: { hello: { agent: "greeter", inputs: { name: { from: "input.name" } } } },
    outputs: { text: { from: "hello.greeting" } },
  };`;

it("runs a first plan without loading the planners, search, the connectors or any package", async () => {
  const { run, loaded } = await resultOf(`
    const { createWeir, defineAgent, z } = await import("weir");
    ${GREETER}
    const weir = await open();
    const run = await (await weir.sessions.create()).run({ plan, input: { name: "Ada" } });
    await weir.close();
    return { run, loaded };`);
  expect(run.outputs).toEqual({ text: "Hello, Ada" });
  expect(loaded.filter((url) => url.includes("/node_modules/"))).toEqual([]);
  const code = loaded.filter((url) => url.includes("/dist/")).map((url) => readFileSync(new URL(url), "utf8"));
  expect(code.length).toBeLessThanOrEqual(4);
  expect(code.join()).toContain("#region services/coordinator/");
  const heavy = code
    .join()
    .match(/(?<=#region )(packages\/(search|connectors|adapters)\S+|\S+\/(planner|registry)\.ts)/g);
  expect(heavy).toEqual(["packages/connectors/src/define-connector.ts"]);
});

it("resumes the open work of a service whose code is loaded on first use", async () => {
  const run = await resultOf(`
    const { createWeir, defineAgent, z } = await import("weir");
    ${GREETER}
    const ask = { id: "run", request: "Greet a person by name", input: { name: "Ada" } };
    const unplanned = await createWeir({ dataDir, config: false, services: ["agent-registry", "coordinator"] });
    const session = await unplanned.sessions.create();
    session.ask(ask).catch(() => undefined);
    for await (const _ of session.read({ include: ["ask"] })) break;
    await unplanned.close();
    const weir = await open();
    for await (const { value } of (await weir.sessions.open(session.id)).read({ include: ["run.finished"] })) {
      await weir.close();
      return value;
    }`);
  expect(run).toMatchObject({ id: "run", status: "done" });
});

it("takes schemas from the program's own zod, before and after they are compiled", async () => {
  const { port, outcomes } = await resultOf(`
    const { createWeir, defineAgent } = await import("weir");
    const { z } = await import("zod");
    ${GREETER}
    const weir = await open();
    const session = await weir.sessions.create();
    const outcomes = new Set();
    for (let n = 0; n < 300; n++) {
      const { outputs, error } = await session.run({ plan, input: { name: n % 10 ? "Ada" : "A" } });
      outcomes.add(error?.code ?? outputs.text);
    }
    await weir.close();
    return { port: greeter.spec.inputs.name, outcomes: [...outcomes] };`);
  expect(port).toEqual({ type: "string", minLength: 2, description: "Whom to greet" });
  expect(outcomes).toEqual(["invalid_input", "Hello, Ada"]);
});

it("gives all of zod as z, with its translations and its licence", async () => {
  const { ours, theirs, message, loaded } = await resultOf(`
    const { z } = await import("weir");
    const installed = (await import("zod")).z;
    const names = (zod) => [Object.keys(zod).sort(), Object.keys(zod.locales).sort()];
    z.config(z.locales.fr());
    return { ours: names(z), theirs: names(installed), message: z.string().safeParse(1).error.message, loaded };`);
  expect(ours).toEqual(theirs);
  expect(message).toContain("Entrée invalide");
  const portable = loaded.find((url) => url.includes("/dist/portable-"));
  expect(readFileSync(new URL(portable), "utf8")).toContain(readFileSync(`${ROOT}/node_modules/zod/LICENSE`, "utf8"));
});

it("keeps Node's modules out of what the client loads", async () => {
  const loaded = await resultOf(`await import("weir/client"); return loaded.filter((url) => url.includes("/dist/"));`);
  for (const url of loaded) expect(readFileSync(new URL(url), "utf8")).not.toMatch(/^import .*"node:/m);
});
