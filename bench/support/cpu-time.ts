import { readFileSync } from "node:fs";

const MS_PER_TICK = 10;

/** The CPU time so far of a process and of its children, whether or not they have ended. Linux only. */
export function cpuMs(pid: number): number {
  const ticks = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 15);
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean);
  const own = ticks.reduce((sum, count) => sum + Number(count), 0) * MS_PER_TICK;
  return children.reduce((sum, child) => sum + cpuMs(Number(child)), own);
}

export const round = (figure: number): number => Number(figure.toPrecision(3));
