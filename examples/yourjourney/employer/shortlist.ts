import { type Context, WeirError, z } from "weir";
import type { Table } from "weir/library";
import { counted, plain } from "../conversation/markdown.ts";
import { type Applicant, rankedPool, tableOf } from "./pool.ts";
import type { Command } from "./read-command.ts";

const IdsSchema = z.array(z.int()).default([]);

/** Those of the candidates, who come the best first, that a command means. The data planner reads its conditions. */
export async function pick(command: Command, candidates: readonly Applicant[], ctx: Context): Promise<Applicant[]> {
  const { count, fromBottom, rest } = command;
  const names = rest === "" ? undefined : await namesOfThose(rest, ctx);
  const fitting = candidates.filter(({ name }) => names?.has(name) ?? true);
  return (fromBottom ? fitting.reverse() : fitting).slice(0, count ?? undefined);
}

/** No two applicants in this data share a name. */
async function namesOfThose(description: string, ctx: Context): Promise<Set<unknown>> {
  const { columns, rows } = await ctx.query({ question: `Names of applicants ${description}`, sources: ["hiring"] });
  const at = columns.findIndex((column) => /name$/i.test(column));
  if (at < 0) throw new WeirError("cannot_answer", `"${description}" does not say which applicants are meant.`);
  return new Set(rows.map((row) => row[at]));
}

/** Each job has a shortlist of its own, which lives in the session. */
export const shortlistOf = (job: number, ctx: Context): number[] => IdsSchema.parse(ctx.scope.get(`shortlist:${job}`));

export async function updateShortlist(
  job: number,
  command: Command,
  ctx: Context,
): Promise<{ say: string; table?: Table }> {
  const pool = await rankedPool(job, ctx);
  const listed = new Set(shortlistOf(job, ctx));
  const onList = (): Applicant[] => pool.filter(({ id }) => listed.has(id));
  const adds = command.verb === "add";
  const meant = await pick(command, adds ? pool : onList(), ctx);
  const changed = meant.filter(({ id }) => listed.has(id) !== adds);
  for (const { id } of changed) listed[adds ? "add" : "delete"](id);
  ctx.scope.set(`shortlist:${job}`, [...listed]);
  const done = `${adds ? "Added" : "Removed"} ${changed.map(({ name }) => plain(name)).join(", ") || "no one"}. `;
  if (listed.size === 0) return { say: `${done}The shortlist is empty.` };
  return {
    say: `${done}The shortlist has **${counted(listed.size, "applicant")}**.`,
    table: tableOf("Shortlist", onList()),
  };
}
