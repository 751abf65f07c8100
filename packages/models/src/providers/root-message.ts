import { messageOf } from "@weir/core";

/** The message at the end of an error's chain of causes, where "fetch failed" says what failed. */
export function rootMessage(error: unknown): string {
  let root = error;
  for (let depth = 0; depth < 8 && root instanceof Error && root.cause instanceof Error; depth++) root = root.cause;
  return messageOf(root) || String((root as NodeJS.ErrnoException).code);
}
