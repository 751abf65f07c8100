import { defineAgent, z } from "weir";
import { TableSchema } from "weir/library";
import { type Applicant, ApplicantIdsSchema, counted, readApplicants } from "./applicants.ts";

const MAX_ROUNDS = 50;
const NAMES_SHOWN = 3;
/** A skill names a group if at least this share of the group knows it. */
const TYPICAL_SHARE = 0.6;

type Point = readonly number[];

const mean = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0) / values.length;
const distance = (a: Point, b: Point): number => a.reduce((sum, x, at) => sum + (x - (b[at] ?? 0)) ** 2, 0);
const indexOfLeast = (values: readonly number[]): number => values.indexOf(values.reduce((a, b) => Math.min(a, b)));

/** k-means, giving each point's group. Each first centre is the point farthest from those before, so nothing is random. */
export function kMeans(points: readonly Point[], count: number): number[] {
  let centres = points.slice(0, 1);
  while (centres.length < Math.min(count, points.length)) {
    const nearness = points.map((point) => -Math.min(...centres.map((centre) => distance(point, centre))));
    centres.push(points[indexOfLeast(nearness)] as Point);
  }
  let groups: number[] = [];
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const next = points.map((point) => indexOfLeast(centres.map((centre) => distance(point, centre))));
    if (next.every((group, at) => group === groups[at])) break;
    groups = next;
    centres = centres.map((centre, group) => {
      const members = points.filter((_, at) => next[at] === group);
      return members.length === 0 ? centre : centre.map((_, axis) => mean(members.map((point) => point[axis] ?? 0)));
    });
  }
  return groups;
}

export const clusterer = defineAgent({
  name: "cluster-applicants",
  description: "Clusters applicants: groups or segments them by skills",
  inputs: { applicant_ids: ApplicantIdsSchema, groups: z.int().min(1).max(12).default(4) },
  outputs: { table: TableSchema },
  async process({ applicant_ids, groups: count }, ctx) {
    const pool = await readApplicants(applicant_ids, ctx);
    const skills = [...new Set(pool.flatMap((applicant) => applicant.skills))];
    const knows = (applicant: Applicant, skill: string): number => Number(applicant.skills.includes(skill));
    const groups = kMeans(
      pool.map((applicant) => skills.map((skill) => knows(applicant, skill))),
      count,
    );
    const rows = [...new Set(groups)].map((group) => {
      const members = pool.filter((_, at) => groups[at] === group);
      const typical = skills.filter((skill) => mean(members.map((member) => knows(member, skill))) >= TYPICAL_SHARE);
      const best = members.slice(0, NAMES_SHOWN).map(({ name }) => name);
      const fit = Math.round(mean(members.map((member) => member.fit)));
      return [typical.join(", ") || "mixed", members.length, fit, best.join(", ")];
    });
    return {
      table: {
        title: `${counted(pool)}, in ${rows.length} ${rows.length === 1 ? "group" : "groups"} by their skills`,
        columns: ["most know", "applicants", "mean fit", "best"],
        rows,
      },
    };
  },
});
