import type { Context } from "weir";
import { type Profile, ProfileSchema } from "../agents/shapes.ts";

const KEY = "profile";

export const NO_PROFILE = "Which job title should I look for?";

/** The profile lives in the session's scope, where each of the Career Assistant's agents can read it. */
export const savedProfile = (ctx: Context): Profile | undefined => ProfileSchema.safeParse(ctx.scope.get(KEY)).data;

export const saveProfile = (profile: Profile, ctx: Context): void => ctx.scope.set(KEY, profile);
