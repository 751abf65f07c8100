import { didYouMean, WeirError } from "@weir/core";

const sameName = (a: string, b: string): boolean => a.trim().toLowerCase() === b.trim().toLowerCase();

/** The item of that name: as spelt if there is one, and otherwise in any case. */
export function findNamed<Named extends { readonly name: string }>(
  all: readonly Named[],
  name: string,
): Named | undefined {
  return all.find((one) => one.name === name) ?? all.find((one) => sameName(one.name, name));
}

/** @param what Starts the message: `The source "hr" has no table`. */
export function needNamed<Named extends { readonly name: string }>(
  all: readonly Named[],
  name: string,
  what: string,
): Named {
  const found = findNamed(all, name);
  if (found) return found;
  throw new WeirError(
    "not_found",
    `${what} "${name}".${didYouMean(
      name,
      all.map((one) => one.name),
    )}`,
  );
}

export function valueNamed<Value>(
  record: Readonly<Record<string, Value>> | undefined,
  name: string,
): Value | undefined {
  return findNamed(
    Object.entries(record ?? {}).map(([name, value]) => ({ name, value })),
    name,
  )?.value;
}

const escapeRegExp = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

/** Whether a name fits a pattern in which `*` stands for any text, whatever the case. */
export function fitsPattern(name: string, pattern: string): boolean {
  return new RegExp(`^${pattern.trim().split(/\*+/).map(escapeRegExp).join(".*")}$`, "is").test(name);
}

/** Whether a text holds a name as a whole word. */
export function mentions(text: string, name: string, flags = "i"): boolean {
  if (!text.toLowerCase().includes(name.toLowerCase())) return false;
  return new RegExp(`(?<![\\p{L}\\p{N}_])${escapeRegExp(name)}(?![\\p{L}\\p{N}_])`, `u${flags}`).test(text);
}
