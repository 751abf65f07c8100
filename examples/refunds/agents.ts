import { appendFile, readFile } from "node:fs/promises";
import { type Agent, type Context, defineAgent, WeirError, z } from "weir";

/** Stands where a payment provider would: one line for each refund. */
const LEDGER = new URL("./paid.jsonl", import.meta.url);

const Claim = z.object({
  order: z.string().describe("The id of the order, such as A-1234"),
  amount: z.number().positive().nullable().describe("In US dollars. Null where the customer names no amount"),
});
const Refund = z.object({ order: z.string(), amount: z.number().positive() });

async function firstRow(ctx: Context, sql: string, id: string): Promise<unknown[]> {
  const [row] = (await ctx.query({ sql, parameters: { id } })).rows;
  if (!row) throw new WeirError("not_found", `There is no record of ${JSON.stringify(id)}.`);
  return row;
}

async function refundedSoFar(order: string): Promise<number> {
  const text = await readFile(LEDGER, { encoding: "utf8", flag: "a+" });
  const refunds = text.split("\n").flatMap((line) => (line ? Refund.parse(JSON.parse(line)) : []));
  return refunds.reduce((sum, refund) => sum + (refund.order === order ? refund.amount : 0), 0);
}

/** Without a chat model: the first order id and the first sum of money in the text. */
function claimByPattern(text: string): z.infer<typeof Claim> {
  const order = /\b[A-Z]-\d+\b/.exec(text)?.[0];
  if (!order) throw new WeirError("invalid_input", "The ticket names no order.");
  const amount = /\$(\d[\d,]*(?:\.\d+)?)/.exec(text)?.[1];
  return { order, amount: amount === undefined ? null : Number(amount.replaceAll(",", "")) };
}

/** The refund that a claim comes to. Throws unless the order is the ticket sender's, and has that much left. */
async function checkClaim(ctx: Context, ticket: string, claim: z.infer<typeof Claim>): Promise<z.infer<typeof Refund>> {
  const [sender] = await firstRow(ctx, "SELECT customer FROM tickets WHERE id = $id", ticket);
  const [order, customer, total] = await firstRow(
    ctx,
    "SELECT id, customer, total FROM orders WHERE id = $id",
    claim.order,
  );
  if (customer !== sender) throw new WeirError("not_refundable", `The order ${order} is another customer's.`);
  const left = Number(total) - (await refundedSoFar(String(order)));
  const amount = claim.amount ?? left;
  if (left <= 0 || amount > left)
    throw new WeirError("not_refundable", `The order ${order} has $${left} left to refund.`);
  return { order: String(order), amount };
}

export const ticketReader: Agent = defineAgent({
  name: "ticket-reader",
  description: "Reads a customer's ticket and says which refund it asks for",
  inputs: { ticket: z.string() },
  outputs: { claim: Claim },
  sources: ["tickets"],
  async process({ ticket }, ctx) {
    const text = String((await firstRow(ctx, "SELECT text FROM tickets WHERE id = $id", ticket))[0]);
    if (ctx.model.names.length === 0) return { claim: claimByPattern(text) };
    const messages = [
      { role: "system", content: "Say which refund this support ticket asks for." },
      { role: "user", content: text },
    ] as const;
    return { claim: (await ctx.model.chat({ messages, schema: Claim })).value };
  },
});

/** The policy's validator. It believes nothing in the claim until the shop's own records bear it out. */
export const orderChecker: Agent = defineAgent({
  name: "order-checker",
  description: "Looks up an order, and checks that the ticket's sender may have this much of it refunded",
  inputs: { ticket: z.string(), claim: Claim },
  outputs: Refund.shape,
  sources: ["tickets", "orders"],
  process: ({ ticket, claim }, ctx) => checkClaim(ctx, ticket, claim),
});

export const issueRefund: Agent = defineAgent({
  name: "issue-refund",
  description: "Pays money back to the card that an order was paid with",
  inputs: { ticket: z.string(), ...Refund.shape },
  outputs: { receipt: z.string() },
  sources: ["tickets", "orders"],
  effect: "once",
  riskTier: "high",
  dryRun: async ({ order, amount }) => ({ order, wouldPay: amount, paidBefore: await refundedSoFar(order) }),
  async process({ ticket, order, amount }, ctx) {
    // What a person types is trusted, so a direct call or an approver's edit has not met the checker.
    await checkClaim(ctx, ticket, { order, amount });
    await appendFile(LEDGER, `${JSON.stringify({ order, amount })}\n`);
    return { receipt: `Refunded $${amount} of order ${order}` };
  },
});
