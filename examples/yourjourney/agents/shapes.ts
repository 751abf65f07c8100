import { z } from "weir";

export const CriteriaSchema = z.object({
  title: z.string().describe("The job title that the person wants"),
  location: z.string().optional().describe("The city, state or region where they want to work"),
  company: z.string().optional().describe("The company that they want to work for"),
});

export const ProfileSchema = CriteriaSchema.extend({ skills: z.array(z.string()) }).describe("A job seeker's profile");

export type Profile = z.infer<typeof ProfileSchema>;

export const MatchesSchema = z
  .object({
    /** The best first. */
    jobs: z.array(
      z.object({
        id: z.int(),
        title: z.string(),
        company: z.string(),
        city: z.string(),
        state: z.string(),
        salary: z.number(),
        why: z.string(),
      }),
    ),
    /** How the person's words were read, one sentence each. */
    readings: z.array(z.string()),
  })
  .describe("The job postings that match a profile");
export type Matches = z.infer<typeof MatchesSchema>;
