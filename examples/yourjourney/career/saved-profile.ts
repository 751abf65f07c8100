import { type Context, z } from "weir";
import { ProfileSchema } from "../agents/shapes.ts";

const KEY = "profile";

export const NO_PROFILE = "Which job title should I look for?";

/** `guessed` holds those of the skills that the profiler took from the title, and the seeker has not confirmed. */
const SavedProfileSchema = ProfileSchema.extend({ guessed: z.array(z.string()).default([]) });
export type SavedProfile = z.output<typeof SavedProfileSchema>;

export const includesSkill = (skills: readonly string[], skill: string): boolean =>
  skills.some((each) => each.toLowerCase() === skill.toLowerCase());

export const guessNote = ({ guessed }: SavedProfile): string =>
  guessed.length === 0 ? "" : ` I guessed from your title that you know ${guessed.join(", ")}.`;

/** The profile lives in the session's scope, where each of the Career Assistant's agents can read it. */
export const savedProfile = (ctx: Context): SavedProfile | undefined =>
  SavedProfileSchema.safeParse(ctx.scope.get(KEY)).data;

export const saveProfile = (profile: SavedProfile, ctx: Context): void => ctx.scope.set(KEY, profile);
