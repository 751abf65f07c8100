import type { FormView } from "weir";
import type { SavedProfile } from "./saved-profile.ts";

export const PROFILE_FORM = "profile";

/** Each of its events is a profile. */
export function profileForm({ guessed: _guessed, ...value }: SavedProfile): FormView {
  return {
    id: PROFILE_FORM,
    prompt: "Is this what you are looking for? Change anything that is not right.",
    submit: "Find jobs",
    value,
    schema: {
      type: "object",
      properties: {
        title: { type: "string", title: "Title", pattern: "\\S" },
        location: { type: "string", title: "Location", description: "A city, state or region" },
        company: { type: "string", title: "Company" },
        skills: { type: "array", title: "Skills", items: { type: "string" }, maxItems: 50 },
      },
      required: ["title", "skills"],
    },
  };
}
