import { expect, it } from "vitest";
import { createWeir, defineAgent, FORM_VIEW, FormViewSchema, SESSION_OPENED, z } from "weir";
import { memory, pipeline } from "weir/library";
import { values } from "../spine/harness.ts";
import { Deployment } from "../support/deployment.ts";
import { closedAfterTest } from "../support/scratch.ts";
import { testServer } from "../support/servers.ts";

const [broker, mongodb] = [await testServer("kafka"), await testServer("mongodb")];

it.skipIf(!broker || !mongodb)("on Kafka and MongoDB, what a form is told is recalled in a later session", async () => {
  const notes = memory();
  const clerk = defineAgent({
    name: "clerk",
    inputs: { note: z.string().nullable() },
    outputs: { [FORM_VIEW]: FormViewSchema, kept: z.unknown() },
    listen: { note: { include: [SESSION_OPENED, "form:note"] } },
    process: async ({ note }, ctx) =>
      note === null
        ? { [FORM_VIEW]: { id: "note", prompt: "Anything to note?", schema: { type: "string" } } }
        : { kept: await ctx.call(notes.remember.name, { scope: "user", kind: "note", value: note }) },
  });
  const { settings } = closedAfterTest(new Deployment({ broker, mongodb, partitions: 1 }));
  const weir = closedAfterTest(await createWeir({ ...settings, services: "all", agents: [clerk, ...notes.agents] }));

  const session = await weir.sessions.create({ agents: ["clerk"], user: "ada" });
  await values(session, FORM_VIEW);
  await expect(session.submit({ form: "note", value: 1 })).rejects.toMatchObject({ code: "invalid_input" });
  await session.submit({ form: "note", value: "Prefers trains" });
  await values(session, "kept");

  const later = await weir.sessions.create({ user: "ada" });
  const { outputs } = await later.run({ plan: pipeline(notes.recall), input: { query: "train" } });
  expect(outputs.entries).toMatchObject([{ value: "Prefers trains", provenance: { agent: "clerk" } }]);
});
