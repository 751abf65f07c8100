import { defineAgent, z } from "weir";
import { TableSchema } from "weir/library";
import { guessNote, includesSkill, NO_PROFILE, savedProfile } from "./saved-profile.ts";

export const skillAdvisor = defineAgent({
  name: "skill-advisor",
  description: "Advises which skills you need, and which you lack, are missing or should learn",
  inputs: {},
  outputs: { table: TableSchema },
  async process(_, ctx) {
    const profile = savedProfile(ctx);
    if (!profile) return { table: { title: NO_PROFILE, columns: [], rows: [] } };
    const { rows } = await ctx.query({
      criteria: { from: "hr.skills", where: { title: profile.title }, select: ["required_skill"] },
    });
    const needed = [...new Set(z.array(z.string()).parse(rows.flat()))].sort();
    const has = (skill: string): boolean => includesSkill(profile.skills, skill);
    const lacking = needed.filter((skill) => !has(skill));
    const gap = lacking.length === 0 ? "Your profile has them all" : `Your profile lacks ${lacking.join(", ")}`;
    return {
      table: {
        title: `The title ${profile.title} calls for ${needed.length} skills. ${gap}.${guessNote(profile)}`,
        columns: ["skill", "in your profile"],
        rows: needed.map((skill) => [
          skill,
          includesSkill(profile.guessed, skill) ? "guessed" : has(skill) ? "yes" : "no",
        ]),
      },
    };
  },
});
