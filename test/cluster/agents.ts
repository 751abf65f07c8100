import { createHash } from "node:crypto";
import { appendFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { defineAgent, z } from "weir";

/** Leaves a trace outside the log, of which process did what. */
const trace = (event: string) => appendFileSync(`${process.env.CLUSTER_TRACE}`, `${process.pid} ${event}\n`);

export const napper = defineAgent({
  name: "napper",
  inputs: { nap: z.object({ name: z.string(), ms: z.number() }) },
  outputs: { rested: z.string() },
  listen: { nap: { include: ["nap"] } },
  async process({ nap: { name, ms } }, { signal }) {
    trace(`began ${name}`);
    signal.addEventListener("abort", () => trace(`stopped ${name}`));
    await sleep(ms, undefined, { signal });
    return { rested: name };
  },
});

export const inflater = defineAgent({
  name: "inflater",
  retries: 3,
  inputs: { bytes: z.number() },
  outputs: { bulk: z.string() },
  listen: { bytes: { include: ["bytes"] } },
  process({ bytes }) {
    trace(`inflated ${bytes}`);
    return { bulk: "0123456789".repeat(bytes / 10) };
  },
});

export const weigher = defineAgent({
  name: "weigher",
  inputs: { bulk: z.string() },
  outputs: { digest: z.string() },
  listen: { bulk: { include: ["bulk"] } },
  process: ({ bulk }) => ({ digest: createHash("sha256").update(bulk).digest("hex") }),
});

export const historian = defineAgent({
  name: "historian",
  inputs: { recall: z.unknown() },
  outputs: { recalled: z.array(z.unknown()) },
  listen: { recall: { include: ["recall"] } },
  process: async (_, ctx) => ({ recalled: (await ctx.history({ include: ["diary"] })).map(({ value }) => value) }),
});
