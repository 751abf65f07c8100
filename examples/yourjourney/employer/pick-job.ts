import {
  type Context,
  defineAgent,
  FORM_VIEW,
  type FormView,
  FormViewSchema,
  formStream,
  type PlanInput,
  PlanSchema,
  SESSION_OPENED,
  selectRows,
  WeirError,
  z,
} from "weir";
import { JOB_KEY } from "./applicants.ts";
import { SHORTLIST, shortlistedIds } from "./shortlist.ts";

const JOB_FORM = "job";

const OpeningSchema = z
  .tuple([z.int(), z.string(), z.string(), z.number()])
  .transform(([id, title, description, applicants]) => ({ id, title, description, applicants }));
type Opening = z.output<typeof OpeningSchema>;

async function readOpenings(ctx: Context): Promise<Opening[]> {
  const { rows } = await ctx.query({
    sql: `SELECT o.id, o.title, o.description, count(*) FROM hiring.openings o JOIN hiring.applicants a ON a.job_id = o.id
          GROUP BY o.id, o.title, o.description ORDER BY o.id`,
  });
  return rows.map((row) => OpeningSchema.parse(row));
}

/** Keeps the rest of the conversation to one opening's applicants, and gives their ids. */
async function pick(id: number, ctx: Context): Promise<{ say: string; applicants: number[] }> {
  const opening = (await readOpenings(ctx)).find((each) => each.id === id);
  if (!opening) throw new WeirError("not_found", `No opening with applicants has the id ${id}.`);
  const { rows } = await ctx.query({ sql: "SELECT id FROM hiring.applicants WHERE job_id = $id", parameters: { id } });
  const applicants = z.array(z.int()).parse(rows.flat());
  const table = { source: "hiring", table: "applicants" };
  const shortlisted = shortlistedIds(ctx).filter((each) => applicants.includes(each));
  selectRows(ctx, { ...table, ...SHORTLIST, column: "id", values: shortlisted });
  selectRows(ctx, {
    ...table,
    name: "job",
    column: "job_id",
    values: [id],
    restrictsTo: `the ${opening.title} opening`,
  });
  ctx.scope.set(JOB_KEY, id);
  const say = `You are now on the ${opening.title} opening, which has ${opening.applicants} applicants.`;
  return { say: `${say} ${opening.description}`, applicants };
}

export const pickJob = defineAgent({
  name: "pick-opening",
  description: "Switches to an opening",
  inputs: { opening_id: z.int() },
  outputs: { say: z.string() },
  process: async ({ opening_id }, ctx) => ({ say: (await pick(opening_id, ctx)).say }),
});

/** Shows the form as a session opens, and answers each of its events with a plan. */
export const jobPicker = defineAgent({
  name: "job-picker",
  plannable: false,
  description: "Offers the openings in a form, and has the applicants of the chosen one reviewed",
  inputs: { event: z.object({ job: z.int() }).nullable() },
  outputs: { say: z.string(), "plan.proposed": z.object({ plan: PlanSchema }), [FORM_VIEW]: FormViewSchema },
  listen: { event: { include: [SESSION_OPENED, formStream(JOB_FORM)] } },
  serial: true,
  async process({ event }, ctx) {
    if (event === null) return { [FORM_VIEW]: jobForm(await readOpenings(ctx)) };
    const { say, applicants } = await pick(event.job, ctx);
    return { say, "plan.proposed": { plan: reviewPlan(applicants) } };
  },
});

function jobForm(openings: readonly Opening[]): FormView {
  const oneOf = openings.map(({ id, title, applicants }) => ({
    const: id,
    title: `${title} (${applicants} applicants)`,
  }));
  return {
    id: JOB_FORM,
    prompt: "Which job do you want to work on?",
    submit: "Review applicants",
    value: { job: openings[0]?.id },
    schema: { type: "object", properties: { job: { type: "integer", title: "Job", oneOf } }, required: ["job"] },
  };
}

function reviewPlan(applicants: number[]): PlanInput {
  const inputs = { applicant_ids: { value: applicants } };
  return {
    description: "Ranks a job's applicants, and summarizes them",
    steps: { rank: { agent: "rank-applicants", inputs }, summarize: { agent: "summarize-applicants", inputs } },
    outputs: { summary: { from: "summarize.summary" } },
  };
}
