/**
 * The time to the first output of a three-stage pipeline, with and without streaming.
 *
 * node --import tsx bench/streaming.ts
 */
import { setTimeout as sleep } from "node:timers/promises";
import { type Agent, defineAgent, type Session, streaming, z } from "weir";
import { withScratchWeir } from "./support/scratch-weir.ts";

const WORDS = 20;
const MS_PER_WORD = 20;
const ROUNDS = 5;

/** Every stage spends the same time on each word, and emits it. Only how it takes its input differs. */
function defineStage(name: string, isStreaming: boolean): Agent {
  return defineAgent({
    name,
    inputs: { text: isStreaming ? streaming(z.string()) : z.string() },
    outputs: { text: z.string() },
    async process({ text }, ctx) {
      for await (const piece of typeof text === "string" ? [text] : text) {
        for (const word of piece.split(/(?<= )/)) ctx.emit("text", await sleep(MS_PER_WORD, word));
      }
    },
  });
}

async function firstOutputMs(session: Session, kind: string): Promise<number> {
  const steps = {
    one: { agent: `${kind}-1`, inputs: { text: { value: "word ".repeat(WORDS) } } },
    two: { agent: `${kind}-2`, inputs: { text: { from: "one.text" } } },
    three: { agent: `${kind}-3`, inputs: { text: { from: "two.text" } } },
  };
  const start = performance.now();
  const running = session.run({ plan: { steps, outputs: { text: { from: "three.text" } } } });
  const heard = (async () => {
    for await (const { from } of session.read({ include: ["text"], chunks: true })) if (from === `${kind}-3`) break;
    return performance.now() - start;
  })();
  const { outputs, error } = await running;
  if (outputs.text !== steps.one.inputs.text.value) throw new Error(`The pipeline went wrong: ${error?.message}`);
  return heard;
}

const agents = ["whole", "streamed"].flatMap((kind) =>
  [1, 2, 3].map((n) => defineStage(`${kind}-${n}`, kind === "streamed")),
);
await withScratchWeir(agents, async (weir) => {
  const median = async (kind: string): Promise<number> => {
    const times: number[] = [];
    while (times.length < ROUNDS) times.push(await firstOutputMs(await weir.sessions.create({}), kind));
    return times.sort((a, b) => a - b)[ROUNDS >> 1] as number;
  };
  const [whole, streamed] = [await median("whole"), await median("streamed")];
  console.log(`3 stages, ${WORDS} words, ${MS_PER_WORD} ms a word. Median time to the last stage's first chunk:`);
  console.log(
    `unstreamed  ${whole.toFixed(0)} ms\nstreamed    ${streamed.toFixed(0)} ms\nratio       ${(streamed / whole).toFixed(2)}`,
  );
});
