/** Polls a URL from a process of its own, which the load cannot delay. Any message is answered with the longest wait. */
import { setTimeout as sleep } from "node:timers/promises";

const poll = async () => (await fetch(process.argv[2])).text();

await poll();
let isWanted = true;
process.once("message", () => {
  isWanted = false;
});
process.send("ready");
let longestMs = 0;
for (; isWanted; await sleep(20)) {
  const began = performance.now();
  await poll();
  longestMs = Math.max(longestMs, performance.now() - began);
}
process.send(longestMs, () => process.exit());
