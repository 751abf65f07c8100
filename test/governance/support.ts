import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { createWeir, defineAgent, type Session, type Weir, type WeirOptions, z } from "weir";
import { copyExample } from "../../packages/cli/src/copy-example.ts";
import { readDataFile } from "../../packages/weir/src/files/read-data-file.ts";
import { take } from "../spine/harness.ts";
import { closedAfterTest, scratchFolder } from "../support/scratch.ts";

/** A `once` agent that keeps what it was asked to pay. */
export function payer(more = {}) {
  const paid: number[] = [];
  const agent = defineAgent({
    name: "pay",
    inputs: { amount: z.number(), currency: z.string().default("USD") },
    outputs: { receipt: z.string() },
    listen: { amount: { include: ["bill"] } },
    effect: "once",
    dryRun: ({ amount }) => ({ wouldPay: amount }),
    process: ({ amount }) => ({ receipt: `paid ${paid[paid.push(amount) - 1]}` }),
    ...more,
  });
  return { agent, paid };
}

export const payment = (amount: number) => ({
  steps: { pay: { agent: "pay", inputs: { amount: { value: amount } } } },
  outputs: { receipt: { from: "pay.receipt" } },
});

export const person = (user: string, roles: string[], groups: string[] = []) => ({
  principal: { user, roles, groups, attributes: {} },
});

/** Waits until the session has asked that many questions, and gives the approvals that are open. */
export async function approvalsIn(weir: Weir, session: Session, asked = 1) {
  await take(session, "form", asked);
  return weir.approvals.list({ session: session.id });
}

/** Rejects every approval that the session asks for while the work goes on. */
export async function rejectingAll<T>(weir: Weir, session: Session, work: Promise<T>): Promise<T> {
  const over = new AbortController();
  const rejecting = (async () => {
    for await (const { value } of session.read({ include: ["form"], signal: over.signal }))
      await weir.approvals.decide({ approval: `${session.id}:${value.id}`, decision: "reject" });
  })();
  return work.finally(() => {
    over.abort();
    return rejecting;
  });
}

/** A copy of the refunds example, which `prepare` may change before it is opened. */
export async function openRefunds(options: WeirOptions = {}, prepare = (_folder: string) => {}) {
  const folder = scratchFolder();
  await copyExample("refunds", folder);
  prepare(folder);
  const weir = closedAfterTest(await createWeir({ config: join(folder, "weir.yaml"), embedding: false, ...options }));
  const plan = await readDataFile(join(folder, "plan.yaml"));
  const paid = async () => {
    const text = await readFile(join(folder, "paid.jsonl"), { encoding: "utf8", flag: "a+" });
    return text.split("\n").flatMap((line) => (line ? JSON.parse(line) : []));
  };
  return { weir, folder, plan, paid };
}
