import { type Context, defineAgent, type Table, z } from "weir";
import { TableSchema } from "weir/library";
import { type Applicant, ApplicantIdsSchema, counted, readApplicants, showApplicants } from "./applicants.ts";

/** The session's scope holds the ids for all jobs, and `readApplicants` gives those of the job that was picked. */
const KEY = "shortlist";
export const SHORTLIST = { name: "shortlist", synonyms: ["shortlisted"] };

export const shortlistedIds = (ctx: Context): number[] => z.array(z.int()).default([]).parse(ctx.scope.get(KEY));

async function change(
  verb: "Added" | "Removed",
  changed: readonly Applicant[],
  ctx: Context,
): Promise<{ table: Table }> {
  const ids = new Set(shortlistedIds(ctx));
  for (const { id } of changed) ids[verb === "Added" ? "add" : "delete"](id);
  ctx.scope.set(KEY, [...ids]);
  const listed = await readApplicants([...ids], ctx);
  const names = changed.map(({ name }) => name).join(", ") || "no one";
  const title = `${verb} ${names}. The shortlist ${listed.length === 0 ? "is empty" : `has ${counted(listed)}`}.`;
  return { table: showApplicants(listed, { ...SHORTLIST, title }, ctx) };
}

const shared = { effect: "idempotent", outputs: { table: TableSchema } } as const;

export const addToShortlist = defineAgent({
  ...shared,
  name: "shortlist-applicants",
  description: "Adds or puts applicants on the shortlist",
  inputs: { applicant_ids: ApplicantIdsSchema },
  async process({ applicant_ids }, ctx) {
    const fresh = applicant_ids.filter((id) => !shortlistedIds(ctx).includes(id));
    return change("Added", await readApplicants(fresh, ctx), ctx);
  },
});

export const removeFromShortlist = defineAgent({
  ...shared,
  name: "remove-from-shortlist",
  description: "Removes applicants from the shortlist",
  inputs: { applicant_ids: ApplicantIdsSchema.describe("Applicants on the shortlist") },
  async process({ applicant_ids }, ctx) {
    const listed = applicant_ids.filter((id) => shortlistedIds(ctx).includes(id));
    return change("Removed", await readApplicants(listed, ctx), ctx);
  },
});

export const clearShortlist = defineAgent({
  ...shared,
  name: "clear-shortlist",
  description: "Empties the shortlist",
  inputs: {},
  process: async (_, ctx) => change("Removed", await readApplicants(shortlistedIds(ctx), ctx), ctx),
});
