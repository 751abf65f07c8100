/**
 * Polls a URL from a process of its own, which the load cannot delay. Like an orchestrator's probe, it connects afresh
 * each time. Any message is answered with the longest wait.
 */
import { get } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";

const poll = () =>
  new Promise((resolve, reject) => {
    get(process.argv[2], { agent: false }, (response) => response.resume().on("end", resolve)).on("error", reject);
  });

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
