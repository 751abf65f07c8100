/** The 10-step chain at half of its peak rate, for 20 minutes or as many as are given. Memory must stay flat. */
import { startContender } from "./support/contenders.ts";

const minutes = Number(process.argv[2] ?? 20);
const weir = startContender("Weir");
try {
  const peak = { kind: "repeat", workload: "chain", inFlight: 64, ms: 5_000 } as const;
  await weir.measure(peak);
  const runsPerSecond = Math.round(((await weir.measure(peak)) as number) / 2);
  console.log(`Offering ${runsPerSecond} runs a second.`);
  for (let minute = 1; minute <= minutes; minute++) {
    const [rate, resident, heap] = (await weir.series({ kind: "steady", runsPerSecond, ms: 60_000 })).map(Math.round);
    console.log(`Minute ${minute}: ${rate} runs a second, ${resident} MB resident, ${heap} MB of live heap`);
  }
} finally {
  await weir.close();
}
