import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { scratchFolder } from "../support/scratch.ts";
import { openWeir } from "./support/open-weir.ts";

vi.stubEnv("TEST_PASSWORD", "correct horse");
const script = (source, adapter = {}, rest = {}) => ({
  name: "script",
  effect: "read",
  adapter: { kind: "command", command: [process.execPath, "-e", source], ...adapter },
  ...rest,
});

it("passes inputs as JSON, arguments without a shell, and only the declared variables", async () => {
  const source = `console.log(JSON.stringify({ stdin: JSON.parse(fs.readFileSync(0)), argument: process.argv[1], env: process.env }))`;
  const { add, call } = await openWeir();
  const adapter = {
    command: [process.execPath, "-e", source, "$HOME; echo"],
    env: { DB_PASSWORD: "env:TEST_PASSWORD" },
  };
  await add(script(source, adapter, { inputs: { text: { type: "string" }, count: { default: 2 } } }));
  const { result } = await call("script", { text: "`é`\n" });
  expect(result).toMatchObject({
    stdin: { text: "`é`\n", count: 2 },
    argument: "$HOME; echo",
    env: { DB_PASSWORD: "[secret]" },
  });
  const names = Object.keys(result.env).filter((name) => !name.startsWith("__CF"));
  expect(names.sort()).toEqual(["DB_PASSWORD", "LANG", "PATH", "WEIR_IDEMPOTENCY_KEY", "WEIR_PROPERTIES"]);
});

it("must declare its effect", async () => {
  const { weir } = await openWeir();
  await expect(weir.agents.register([script("", {}, { effect: undefined })])).rejects.toThrow(
    "must declare its effect",
  );
});

it("names the cause of each way to fail", async () => {
  const { add, call } = await openWeir();
  const failures = [
    [script("console.error('no such city'); process.exit(3)"), "ended with 3. no such city"],
    [script("console.log('Loading...')"), 'must print one JSON value, and its logs to stderr. It printed "Loading...'],
    [script("for (;;) fs.writeSync(1, 'x'.repeat(999))", { maxOutputBytes: 5000 }), "printed over 5000 bytes"],
    [script("", { command: ["no-such-program --fast"] }), "each argument is a word of its own"],
    [script(`console.log('{"n": "1"}')`, {}, { outputs: { n: { type: "number" } } }), "n: must be number"],
  ];
  for (const [agent, message] of failures) {
    await add(agent);
    await expect(call("script")).rejects.toThrow(message);
  }
});

it("is stopped at its timeout, with the processes that it started", async () => {
  const cwd = scratchFolder();
  const { add, call } = await openWeir();
  await add(
    script("", { cwd, command: ["sh", "-c", "(while echo >> beats; do sleep 0.02; done) & wait"] }, { timeoutMs: 500 }),
  );
  await expect(call("script")).rejects.toThrow("timeout");
  const beatsAfter = (ms) =>
    new Promise((resolve) => setTimeout(resolve, ms)).then(() => readFile(join(cwd, "beats"), "utf8"));
  expect(await beatsAfter(100)).toBe(await beatsAfter(300));
});
