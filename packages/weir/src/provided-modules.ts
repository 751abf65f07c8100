/** What a user's module gets when it imports Weir, so that it shares this one even where none is installed beside it. */
export async function providedModules(): Promise<Record<string, unknown>> {
  const [weir, library] = await Promise.all([import("./index.ts"), import("@weir/library")]);
  return { weir, "weir/library": library };
}
