import { defineAgent, FORM_VIEW, FormViewSchema, z } from "weir";
import { profileForm } from "./profile-form.ts";
import { NO_PROFILE, savedProfile } from "./saved-profile.ts";

export const showProfile = defineAgent({
  name: "show-profile",
  description: "Shows your profile",
  inputs: {},
  outputs: { text: z.string(), [FORM_VIEW]: FormViewSchema },
  process(_, ctx) {
    const profile = savedProfile(ctx);
    if (!profile) return { text: NO_PROFILE };
    const { title, location, company, skills, guessed } = profile;
    const marked = skills.map((skill) => (guessed.includes(skill) ? `${skill} (guessed)` : skill));
    const facts = [title, location || "anywhere", company || "any company"].join(", ");
    return {
      text: `You are looking for: ${facts}. Your skills: ${marked.join(", ") || "none yet"}.`,
      [FORM_VIEW]: profileForm(profile),
    };
  },
});
