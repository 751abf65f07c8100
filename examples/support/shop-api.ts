/** Stands in for the shop's API. For a real one, delete this file and run: weir agents import openapi.yaml */
import { appendFile } from "node:fs/promises";
import { type Agent, defineAgent, WeirError, z } from "weir";
import parcels from "./parcels.json" with { type: "json" };

export const trackParcel: Agent = defineAgent({
  name: "track-parcel",
  description: "Tracks a parcel. Says where it is now and when it will arrive",
  inputs: { tracking_number: z.string() },
  outputs: { location: z.string(), days_to_go: z.int() },
  process({ tracking_number }) {
    const parcel = parcels.find((known) => known.tracking_number === tracking_number);
    if (!parcel) throw new WeirError("not_found", `The carrier knows no parcel ${tracking_number}.`);
    return { location: parcel.location, days_to_go: parcel.days_to_go };
  },
});

export const refundOrder: Agent = defineAgent({
  name: "refund-order",
  description: "Refunds an amount of an order to the customer",
  inputs: { order_id: z.int(), amount: z.number().positive().describe("In EUR") },
  outputs: { refunded: z.number() },
  effect: "once",
  async process(refund) {
    await appendFile(new URL("./refunds.jsonl", import.meta.url), `${JSON.stringify(refund)}\n`);
    return { refunded: refund.amount };
  },
});
