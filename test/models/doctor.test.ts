import { describe, expect, it } from "vitest";
import { examine } from "../../packages/cli/src/doctor/examine.ts";
import { loadSettings } from "../../packages/weir/src/settings/index.ts";
import { weirCommand } from "../deploy/programs.ts";
import { scratchFolder } from "../support/scratch.ts";
import { billed, PROVIDERS, providerOf, schemaIn, serve } from "./providers.ts";
import { Refused } from "./stand-ins/stand-in.ts";

async function chatFinding(env) {
  const given = { origin: "the test", values: { embedding: false, dataDir: scratchFolder() } };
  const findings = await examine(loadSettings({ config: false, env, given }), env);
  const { status, message } = findings.find(({ check }) => check === "chat model");
  return `${status}: ${message}`;
}

function capable(asked) {
  const last = asked.messages.at(-1);
  if (schemaIn(asked)) return { value: { sum: 5 } };
  if (last.role === "tool") return `It is ${last.content}.`;
  return asked.tools.length > 0 ? { calls: [{ name: asked.tools[0].name, input: { door: "front" } }] } : "OK";
}

describe("weir doctor", () => {
  it.each(PROVIDERS)("makes each kind of call to $model, and prints the cost", async (provider) => {
    const { server, env } = await serve(provider, capable);
    const finding = await chatFinding({ ...env, WEIR_MODEL: provider.model });
    expect(finding).toMatch(/^ok: .*streams, keeps to a schema and calls tools/);
    expect(Number(/\$([\d.]+)\./.exec(finding)[1])).toBeCloseTo(billed(provider, server.bills), 5);
    expect(server.bills).toHaveLength(4);
  });

  it("finds a server that chats but refuses a tool's result, and a model that ignores tools", async () => {
    const findingFor = async (reply) =>
      chatFinding({ ...(await serve(providerOf("gpt-5"), reply)).env, WEIR_MODEL: "gpt-5" });
    const refusing = (asked) =>
      asked.messages.length > 1 ? Promise.reject(new Refused(400, "No such role")) : capable(asked);
    expect(await findingFor(refusing)).toMatch(/^problem: .*failed at a tool call.*No such role.*for \$0\.06/);
    expect(await findingFor((asked) => capable({ ...asked, tools: [] }))).toMatch(/^warning: .*did not call the tool/);
  });
});

it("prints the line to add for a key that no model uses, and spends nothing on it", async () => {
  const { server, env } = await serve(providerOf("anthropic/claude-sonnet-4-5"), capable);
  const line = /ANTHROPIC_API_KEY is set.*\n +model: anthropic\/claude-/;
  expect(await chatFinding(env)).toMatch(line);
  expect(await weirCommand(["init", scratchFolder()], env)).toMatch(line);
  expect(server.requests).toEqual([]);
});
