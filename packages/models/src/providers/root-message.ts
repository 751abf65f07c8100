import { messageOf } from "@weir/core";

/** The message of an error's root cause. It explains errors such as "fetch failed". */
export function rootMessage(error: unknown): string {
  let root = error;
  for (let depth = 0; depth < 8 && root instanceof Error && root.cause instanceof Error; depth++) root = root.cause;
  return messageOf(root) || String((root as NodeJS.ErrnoException).code);
}
