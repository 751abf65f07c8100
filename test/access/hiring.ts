import { PrincipalSchema } from "@weir/core";

/** Two employers on one job board. Applicants belong to an employer through the job that they applied for. */
export const HIRING = {
  jobs: [
    { id: 1, employer: "acme", title: "Welder" },
    { id: 2, employer: "acme", title: "Painter" },
    { id: 3, employer: "globex", title: "Physicist" },
  ],
  applicants: [
    { id: 1, job_id: 1, name: "Ada", city: "Oslo", salary: 51000, essay: "I have welded ships" },
    { id: 2, job_id: 1, name: "Bo", city: "Lima", salary: 52000, essay: "I like quiet work" },
    { id: 3, job_id: 2, name: "Cy", city: "Oslo", salary: 53000, essay: "I paint fences" },
    { id: 4, job_id: 3, name: "Zelda", city: "Zanzibar", salary: 94000, essay: "I have welded reactors" },
    { id: 5, job_id: 3, name: "Yuri", city: "Oslo", salary: 95000, essay: "I study plasma" },
  ],
  notes: [
    { id: 1, author: "ann", body: "Call Ada" },
    { id: 2, author: "gus", body: "Hire Zelda" },
    { id: 3, author: null, body: "Unsigned" },
  ],
  referrals: [
    { source: "Ada", target: "Bo", employer: "acme" },
    { source: "Ada", target: "Zelda", employer: "globex" },
  ],
  invoices: [{ id: 1, memo: "Overdue" }],
  audit_log: [{ id: 1, entry: "Shredded" }],
};

const staff = { groups: ["staff"] };
export const RULES = [
  { only: { groups: ["employers", "staff"] } },
  { table: "invoices", only: staff },
  { table: "applicants", columns: ["salary"], only: staff },
  { table: "jobs", rows: { employer: "attributes.employer" }, except: staff },
  { table: "referrals", rows: { employer: "attributes.employer" }, except: staff },
  { table: "applicants", rows: { job_id: { in: "jobs.id" } }, except: staff },
  { table: "notes", rows: { author: "user" } },
];

/** The options of a request that is made for someone. */
export const by = (user, groups, attributes = {}) => ({
  principal: PrincipalSchema.parse({ user, groups, attributes }),
});
export const ACME = by("ann", ["employers"], { employer: "acme" });
export const GLOBEX = by("gus", ["employers"], { employer: "globex" });
export const STAFF = by("sam", ["staff"]);
export const STRANGER = by("eve", []);

/** Whatever Acme must not come to know. */
export const NOT_FOR_ACME =
  /zelda|zanzibar|yuri|globex|physicist|reactors|plasma|salary|\b[59]\d000\b|invoices|overdue|shredded/i;

/** What a request gives, or the failure that it ends in. */
export const outcomeOf = (request) => request.catch(({ code, message }) => ({ code, message }));
