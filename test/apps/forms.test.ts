import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, it, onTestFinished } from "vitest";
import { connect, defineAgent, FORM_VIEW, FormViewSchema, SESSION_OPENED, z } from "weir";
import { openGateway } from "../gateway/harness.ts";
import { openWeir, sessionOf, values } from "../spine/harness.ts";
import { closedAfterTest, scratchFolder } from "../support/scratch.ts";
import { turn } from "./conversation.ts";

const sizeForm = (most: number) => ({
  id: "size",
  prompt: "How many?",
  schema: { type: "object", properties: { count: { type: "integer", maximum: most } }, required: ["count"] },
});
const shower = defineAgent({
  name: "shower",
  inputs: { view: z.unknown() },
  outputs: { [FORM_VIEW]: FormViewSchema },
  listen: { view: { include: ["show", SESSION_OPENED] } },
  process: ({ view }) => ({ [FORM_VIEW]: view ?? sizeForm(5) }),
});
const doubler = defineAgent({
  name: "doubler",
  inputs: { event: z.object({ count: z.int() }) },
  outputs: { double: z.int() },
  listen: { event: { include: ["form:size"] } },
  process: ({ event }) => ({ double: event.count * 2 }),
});
const show = (session, value, more = {}) => turn(session, () => session.post({ value, tags: ["show"], ...more }));
const submit = (session, count, more = {}) => session.submit({ form: "size", value: { count }, ...more });

describe("a standing form", () => {
  it("takes events that fit it, until it is replaced or closed", async () => {
    const session = await sessionOf([shower, doubler]);
    await turn(session);
    expect((await session.status()).forms).toMatchObject([{ id: "size", agent: "shower" }]);
    await submit(session, 2, { id: "first" });
    await submit(session, 2, { id: "first" });
    await expect(submit(session, 7)).rejects.toMatchObject({
      code: "invalid_input",
      message: expect.stringMatching(/count/),
    });

    await show(session, sizeForm(9));
    await submit(session, 7);
    await show(session, { id: "size", closed: true });
    await expect(submit(session, 1)).rejects.toMatchObject({
      code: "not_found",
      message: expect.stringMatching(/closed/),
    });
    expect((await session.status()).forms).toEqual([]);
    expect(await values(session, "double", 2)).toEqual([4, 14]);
  });

  it("gives a retried event its first seq, even after the form has changed", async () => {
    const session = await sessionOf([shower]);
    await turn(session);
    const first = await submit(session, 5, { id: "once" });
    await show(session, sizeForm(1));
    expect(await submit(session, 5, { id: "once" })).toEqual(first);
  });

  it("is still open after a restart, and in a fork", async () => {
    const dataDir = scratchFolder();
    const before = await openWeir([shower, doubler], { dataDir });
    const first = await before.sessions.create({ agents: ["shower", "doubler"] });
    const at = (await turn(first)).messages.at(-1).seq;
    await before.close();

    const session = await (await openWeir([shower, doubler], { dataDir })).sessions.open(first.id);
    const fork = await session.fork({ at });
    await Promise.all([submit(session, 1), submit(fork, 3)]);
    expect([await values(session, "double"), await values(fork, "double")]).toEqual([[2], [6]]);
  });

  it("reaches an end user over HTTP whatever the outputs are, unless it is for another audience", async () => {
    const applications = { sizes: { agents: ["shower", "doubler"], outputs: ["double"] } };
    const { as, operator } = await openGateway([shower, doubler], { applications });
    const session = await (await as("ada")).sessions.create({ application: "sizes" });
    expect(await values(session, FORM_VIEW)).toMatchObject([{ id: "size" }]);
    await submit(session, 4);
    expect(await values(session, "double")).toEqual([8]);

    const overseen = await operator.sessions.open(session.id);
    await show(overseen, { ...sizeForm(1), id: "pay" }, { labels: { audience: ["hr"] } });
    expect((await overseen.status()).forms).toHaveLength(2);
    expect((await session.status()).forms).toMatchObject([{ id: "size" }]);
  });

  it("is an error on the log where it is malformed", async () => {
    const sloppy = defineAgent({
      name: "sloppy",
      inputs: { go: z.null() },
      outputs: { [FORM_VIEW]: z.unknown() },
      listen: { go: { include: [SESSION_OPENED] } },
      process: () => ({ [FORM_VIEW]: { id: "half" } }),
    });
    const session = await sessionOf([sloppy]);
    expect(await values(session, "error")).toMatchObject([{ code: "invalid_output" }]);
    expect((await session.status()).forms).toEqual([]);
  });
});

describe("the terminal", () => {
  const root = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
  const cli = [root("dist/cli.js")];
  const env = { ...process.env, WEIR_MODEL: "", OPENAI_API_KEY: "", WEIR_EMBEDDING: "off" };

  it("asks standing forms and questions as prompts, again where the value does not fit", async () => {
    const cwd = scratchFolder();
    writeFileSync(
      join(cwd, "weir.yaml"),
      "agents: [./agents.ts]\napplications: { cafe: { agents: [waiter], outputs: [bill] } }",
    );
    writeFileSync(
      join(cwd, "agents.ts"),
      `import { defineAgent, z } from "weir";
       const properties = {
         drink: { title: "Drink", oneOf: [{ const: 10, title: "Tea" }, { const: 20, title: "Coffee" }] },
         cups: { type: "integer", maximum: 3 }, extras: { type: "array", items: { type: "string" } }, note: { type: "string" },
       };
       export const waiter = defineAgent({
         name: "waiter", inputs: { order: z.unknown() }, outputs: { "form.view": z.unknown(), bill: z.unknown() },
         listen: { order: { include: ["session.opened", "form:order"] } },
         process: async ({ order }, ctx) => order
           ? { bill: { ...order, paid: await ctx.ask({ prompt: "Pay now?", schema: z.boolean() }) } }
           : { "form.view": { id: "order", prompt: "Yes?", schema: { type: "object", properties }, value: { cups: 1, note: "hot" } } },
       });`,
    );
    const typed = ["3", "2", "9", "", "", "2", "", "milk, sugar", "-", "y", "/form", "1", "", "", "", "n"];
    const { out, err } = await new Promise((resolve, reject) => {
      execFile(process.execPath, [...cli, "chat", "--app", "cafe", "--json"], { cwd, env }, (error, out, err) =>
        error ? reject(error) : resolve({ out, err }),
      ).stdin.end(`${typed.join("\n")}\n`);
    });
    expect(err).toMatch(/2\. Coffee\nDrink> Type a number from 1 to 2.*does not fit the form\. cups/s);
    const bills = out
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).value);
    expect(bills).toEqual([
      { drink: 20, cups: 1, extras: ["milk", "sugar"], paid: true },
      { drink: 10, cups: 1, note: "hot", paid: false },
    ]);
  });

  it("keeps the demo up with both applications, and has their sessions after a restart", async () => {
    const cwd = scratchFolder();
    async function serving(work) {
      const demo = spawn(process.execPath, [...cli, "demo", "--serve", "--port", "0"], { cwd, env });
      onTestFinished(() => void demo.kill("SIGKILL"));
      const [url] = /http:\/\/[\d.]+:\d+/.exec(String((await once(demo.stdout, "data"))[0]));
      await work(closedAfterTest(connect({ url })));
      demo.kill("SIGINT");
      expect((await once(demo, "exit"))[0]).toBe(0);
    }
    await serving(async (weir) => {
      const seeker = await weir.sessions.create({ application: "career-assistant" });
      expect((await seeker.chat({ message: "chef jobs in Ohio" })).text).toMatch(/open jobs match chef/);
      expect(await values(await weir.sessions.create({ application: "agentic-employer" }), FORM_VIEW)).toMatchObject([
        { id: "job" },
      ]);
    });
    await serving(async (weir) => expect(await weir.sessions.list()).toHaveLength(2));
  });
});
