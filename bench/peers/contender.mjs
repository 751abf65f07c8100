/** One contender in a process of its own, so that none pays for another's garbage. It does what its parent asks. */
import { setTimeout as sleep } from "node:timers/promises";
import { CHUNKS, HISTORY, PAYLOAD } from "./shape.mjs";
import { ORDERS, questionAbout, replyAbout } from "./turn/shop.mjs";

const MAX_AT_ONCE = 64;

const [name, options] = process.argv.slice(2);
const contender = await (await import(`./${name}.mjs`)).open(JSON.parse(options));

async function checked(result) {
  if ((await result) !== PAYLOAD) throw new Error(`${name} lost a payload.`);
}

async function perSecond(work) {
  const began = performance.now();
  const count = await work(began);
  return (1000 * count) / (performance.now() - began);
}

const peakMegabytes = () => process.resourceUsage().maxRSS / 1024;

let asked = 0;

const TASKS = {
  /** Runs a second. */
  repeat: ({ workload, inFlight, ms }) =>
    perSecond(async (began) => {
      let runs = 0;
      const client = async () => {
        for (; performance.now() - began < ms; runs++) await checked(contender[workload](PAYLOAD));
      };
      await Promise.all(Array.from({ length: inFlight }, client));
      return runs;
    }),
  /** Chunks a second, from the request to the reader's last. */
  chunks: () =>
    contender.chunks &&
    perSecond(async () => {
      let count = 0;
      for await (const chunk of contender.chunks(CHUNKS)) count += chunk === PAYLOAD ? 1 : 0;
      if (count !== CHUNKS) throw new Error(`${name} gave ${count} chunks of ${CHUNKS}.`);
      return count;
    }),
  /** The mean milliseconds of a turn, up to the last word of its reply. */
  async chat({ conversations, turns }) {
    const began = performance.now();
    for (let held = 0; held < conversations; held++) {
      const say = await contender.conversation();
      for (let turn = 0; turn < turns; turn++) {
        const [order, chunks] = [1 + (asked++ % ORDERS), []];
        await say(questionAbout(order), (chunk) => chunks.push(chunk));
        if (chunks.join("") !== replyAbout(order)) throw new Error(`${name} replied: ${chunks.join("")}`);
      }
    }
    return (performance.now() - began) / (conversations * turns);
  },
  /** Bytes stored, which ends the contender. */
  history: () => contender.history?.(HISTORY).then(() => contender.close()),
  /** Peak megabytes of memory after one run. */
  first: () => checked(contender.chain(PAYLOAD)).then(peakMegabytes),
  /** Peak megabytes of memory. */
  async idle({ sessions }) {
    let left = sessions;
    const client = async () => {
      while (left-- > 0) await contender.idle();
    };
    await Promise.all(Array.from({ length: 64 }, client));
    return peakMegabytes();
  },
  /** The milliseconds of each turn of one conversation. */
  async turns({ messages }) {
    const times = [performance.now()];
    await contender.history(messages, () => times.push(performance.now()));
    return times.slice(1).map((time, i) => time - times[i]);
  },
  /** Starts runs on a schedule. Gives the rate that it reached, and the resident and live megabytes at the end. */
  async steady({ runsPerSecond, ms }) {
    const rate = await perSecond(async (began) => {
      let runs = 0;
      for (let now = began; now - began < ms; now = performance.now()) {
        const due = Math.min(MAX_AT_ONCE, Math.floor(((now - began) * runsPerSecond) / 1000) - runs);
        await Promise.all([sleep(1), ...Array.from({ length: due }, () => checked(contender.chain(PAYLOAD)))]);
        runs += due;
      }
      return runs;
    });
    const { rss } = process.memoryUsage();
    globalThis.gc();
    return [rate, rss / 2 ** 20, process.memoryUsage().heapUsed / 2 ** 20];
  },
  close: () => contender.close(),
};

process.on("message", async (task) => process.send({ figure: await TASKS[task.kind](task) }));
process.on("disconnect", () => process.exit());
