/**
 * Opens a session of 10,000 messages in Chromium, with an empty cache, and scrolls it. Half are a user's, and half an
 * agent's: Markdown, tables and JSON. `npm run bench -- console 500` takes another number.
 */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createWeir, defineAgent, z } from "weir";
import { findChromium, launchChromium, NO_CHROMIUM } from "../test/console/chromium.ts";

const MESSAGES = Number(process.argv[2] ?? 10_000);
const OPENINGS = 5;
const POSTS_AT_ONCE = 100;
const FRAMES = 600;
const PIXELS_PER_FRAME = 100;
const LAST_WORDS = "That is all.";

const answerer = defineAgent({
  name: "answerer",
  inputs: { question: z.string() },
  outputs: { answer: z.unknown() },
  listen: { question: { include: ["user"] } },
  process({ question }) {
    const n = Number(question.replace(/\D/g, ""));
    if (n % 10 === 0)
      return { answer: { columns: ["item", "price"], rows: [1, 2, 3, 4, 5].map((at) => [`Item ${at}`, n * at]) } };
    if (n % 10 === 1) return { answer: { order: n, paid: true, lines: [{ item: "Lamp", count: 2 }] } };
    return { answer: `Order **${n}** was sent on time.\n\n- It has two items.\n- Its code is \`A-${n}\`.` };
  },
});

async function writeSession(dataDir: string): Promise<string> {
  const weir = await createWeir({ dataDir, agents: [answerer], config: false, embedding: false });
  const session = await weir.sessions.create({ agents: ["answerer"] });
  for (let first = 0; first < MESSAGES / 2; first += POSTS_AT_ONCE) {
    const numbers = Array.from({ length: Math.min(POSTS_AT_ONCE, MESSAGES / 2 - first) }, (_, at) => first + at);
    await Promise.all(numbers.map((n) => session.post({ value: `Where is order ${n}?`, tags: ["user"] })));
  }
  let answers = 0;
  for await (const _ of session.read({ include: ["answer"] })) if (++answers >= MESSAGES / 2) break;
  await session.post({ value: LAST_WORDS });
  await weir.close();
  return session.id;
}

/** These run in the page. The first gives the time from navigation until the frame that shows the last message. */
const UNTIL_SHOWN = `new Promise(function look(shown) {
  const last = [...document.querySelectorAll(".said")].at(-1);
  const isShown = last?.textContent.includes(${JSON.stringify(LAST_WORDS)}) && last.getBoundingClientRect().bottom < innerHeight;
  requestAnimationFrame(() => (isShown ? shown(performance.now()) : look(shown)));
})`;
const SCROLL = `(async () => {
  const log = document.querySelector("[role=log]");
  const times = [];
  while (times.length <= ${FRAMES}) {
    times.push(await new Promise(requestAnimationFrame));
    log.scrollBy(0, -${PIXELS_PER_FRAME});
  }
  return times.slice(1).map((time, at) => time - times[at]);
})()`;

const quantile = (values: readonly number[], share: number): number =>
  Math.round(values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)] as number);

const executable = findChromium();
if (!executable) throw new Error(NO_CHROMIUM);
const dataDir = mkdtempSync(join(tmpdir(), "weir-bench-"));
const session = await writeSession(dataDir);
const cli = fileURLToPath(new URL("../dist/cli.js", import.meta.url));
const gateway = spawn(process.execPath, [cli, "up", "--port", "0", "--json", "--data-dir", dataDir], {
  cwd: dataDir,
  env: { ...process.env, WEIR_EMBEDDING: "false" },
  stdio: ["ignore", "pipe", "inherit"],
});
const browser = await launchChromium(executable);
try {
  const { url } = JSON.parse(String((await once(gateway.stdout, "data"))[0]));
  const openings: number[] = [];
  let frames: number[] = [];
  while (openings.length < OPENINGS) {
    const page = await browser.newPage({ viewport: { width: 1360, height: 850 } });
    await page.goto(`${url}/#/sessions/${session}`, { waitUntil: "commit" });
    openings.push(await page.evaluate<number>(UNTIL_SHOWN));
    if (openings.length === OPENINGS) frames = await page.evaluate<number[]>(SCROLL);
    await page.close();
  }
  console.table({
    messages: MESSAGES,
    "first opening, on a gateway just started (ms)": Math.round(openings[0] as number),
    "later openings, median (ms)": quantile(openings.slice(1), 0.5),
    "frame while scrolling, median (ms)": quantile(frames, 0.5),
    "frame while scrolling, 95th percentile (ms)": quantile(frames, 0.95),
    "frame while scrolling, longest (ms)": quantile(frames, 1),
  });
} finally {
  await browser.close();
  gateway.kill();
  await once(gateway, "exit");
  rmSync(dataDir, { recursive: true });
}
