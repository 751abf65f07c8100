import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { defineAgent, z } from "weir";
import { scratchFolder } from "../support/scratch.ts";
import { openGateway } from "./harness.ts";

function refunder() {
  const paid: number[] = [];
  const agent = defineAgent({
    name: "refund-order",
    description: "Refunds an order",
    inputs: { order: z.int() },
    effect: "once",
    process: ({ order }) => void paid.push(order),
  });
  return { agent, paid };
}

async function saidIn(session) {
  const said = [];
  for await (const { seq, value } of session.read({ follow: false, include: ["plan.turn"] }))
    if (value?.message) said.push({ seq, text: value.message });
  return said;
}

async function auditOf(operator, query = {}) {
  const entries = [];
  for await (const entry of operator.audit(query)) entries.push(entry);
  return entries;
}

describe("a conversation", () => {
  it("is titled by its first message, renamed by its user, and found by its words", async () => {
    const { operator, as } = await openGateway();
    const [ada, ben] = [await as("ada"), await as("ben", { roles: ["developer"] })];
    const [trip, long, secret] = [
      await ada.sessions.create(),
      await ada.sessions.create(),
      await ada.sessions.create(),
    ];
    await trip.post({ value: "  Trains to\nZürich ", tags: ["user"] });
    await trip.chat({ message: "And on 2024 tickets?" });
    await long.chat({ message: `${"Please tell me about the weather ".repeat(3)}in Oslo` });
    await secret.post({ value: "Salaries", tags: ["user"], labels: { audience: ["hr"] } });
    const titles = async (client, search?) => (await client.sessions.list({ search })).map(({ title }) => title);
    const clipped = "Please tell me about the weather Please tell me about the…";
    expect(await titles(ada)).toEqual([undefined, clipped, "Trains to Zürich"]);

    await trip.rename(" Holiday ");
    expect((await trip.status()).title).toBe("Holiday");
    for (const search of ["HOLI", "zurich tickets", "2024"]) expect(await titles(ada, search)).toEqual(["Holiday"]);
    for (const search of ["zurich oslo", "salaries", ".*"]) expect(await titles(operator, search)).toEqual([]);
    expect(await titles(await as("cy"), "holiday")).toEqual([]);
    expect(await ada.sessions.list({ search: "e", limit: 1 })).toEqual([
      { id: long.id, createdAt: expect.any(Number), user: "ada", title: clipped },
    ]);
    await expect(trip.rename(" \n")).rejects.toThrow("not empty");
    await expect(trip.rename("x".repeat(201))).rejects.toThrow("at most 200");
    await expect((await ben.sessions.open(trip.id)).rename("Mine")).rejects.toMatchObject({ code: "forbidden" });
  });

  it("is deleted only by its user or an admin, and leaves only its lines in the audit", async () => {
    const { agent, paid } = refunder();
    const dataDir = scratchFolder();
    const rules = [{ name: "large", agent: "refund-order", when: "args.order > 100", decision: "ask" }];
    const { operator, as } = await openGateway([agent], { dataDir, policy: { rules } });
    const ada = await as("ada");
    const session = await ada.sessions.create();
    for (const message of ["My quokka is ill", "Refund order 7", "yes", "Refund order 700", "yes"])
      await session.chat({ message });
    await expect.poll(() => operator.approvals.list()).toHaveLength(1);
    const [made] = await auditOf(operator, { agent: "refund-order" });
    for (const [user, role, code] of [
      ["ben", "member", "not_found"],
      ["cy", "developer", "forbidden"],
      ["ada", "viewer", "forbidden"],
    ])
      await expect((await as(user, { roles: [role] })).sessions.delete(session.id)).rejects.toMatchObject({ code });

    await ada.sessions.delete(session.id);
    for (const client of [ada, operator]) {
      await expect(client.sessions.open(session.id)).rejects.toMatchObject({ code: "not_found" });
      expect(await client.sessions.list()).toEqual([]);
    }
    await expect.poll(() => operator.approvals.list()).toEqual([]);
    const files = readdirSync(dataDir, { recursive: true }).map((name) => join(dataDir, name));
    expect(files.filter((file) => statSync(file).isFile() && readFileSync(file).includes("quokka"))).toEqual([]);
    for (const query of [{}, { agent: "refund-order" }, { user: "ada" }, { from: made.at }])
      expect(await auditOf(operator, query)).toContainEqual(made);
    expect(await auditOf(operator)).toContainEqual(expect.objectContaining({ agent: "session.delete", user: "ada" }));
    expect(paid).toEqual([7]);

    await (await as("root", { roles: ["admin"] })).sessions.delete((await ada.sessions.create()).id);
    await operator.erase({ user: "ada" });
    expect(await auditOf(operator, { agent: "refund-order" })).toEqual([]);
  });

  it("is rewound by its user into a fork that names its parent, and repeats no write", async () => {
    const { agent, paid } = refunder();
    const { as } = await openGateway([agent]);
    const ada = await as("ada");
    const session = await ada.sessions.create();
    for (const message of ["Refund order 7", "yes", "Refund order 8", "no"]) await session.chat({ message });
    const [first, yes, , no] = await saidIn(session);

    const again = await session.fork({ at: yes.seq, rewind: true });
    expect(await again.chat({ message: "yes please" })).toMatchObject({ kind: "answer" });
    expect(paid).toEqual([7]);
    await (await session.fork({ at: no.seq, rewind: true })).chat({ message: "yes" });
    expect(paid).toEqual([7, 8]);

    const fresh = await session.fork({ at: first.seq, rewind: true });
    await fresh.chat({ message: "Hello" });
    expect((await saidIn(fresh)).map(({ text }) => text)).toEqual(["Hello"]);
    expect((await ada.sessions.list())[0]).toMatchObject({ id: fresh.id, parent: session.id, title: "Hello" });
    expect(await saidIn(session)).toHaveLength(4);
    await expect(session.fork({ at: first.seq + 1, rewind: true })).rejects.toThrow("not one that the session's user");
    await expect(session.fork({ at: first.seq, value: "x" })).rejects.toMatchObject({ code: "forbidden" });
  });
});
