import { canonicalJson, clip, isJsonObject, type Json, ownValue } from "@weir/core";
import type { AgentChange } from "@weir/messages";

const MAX_FIELDS = 20;
const MAX_VALUE_LENGTH = 200;

type FieldChange = NonNullable<AgentChange["changed"]>[number];

/** The fields in which two versions of an agent differ, by their dotted paths. */
export function changedFields(
  before: Json | undefined,
  after: Json | undefined,
  path: readonly string[] = [],
): FieldChange[] {
  if (isJsonObject(before) && isJsonObject(after)) {
    const keys = [...new Set([...Object.keys(before), ...Object.keys(after)])];
    return keys
      .flatMap((key) => changedFields(ownValue(before, key), ownValue(after, key), [...path, key]))
      .slice(0, MAX_FIELDS);
  }
  const [from, to] = [canonicalJson(before), canonicalJson(after)];
  return from === to
    ? []
    : [{ field: path.join("."), from: clip(from, MAX_VALUE_LENGTH), to: clip(to, MAX_VALUE_LENGTH) }];
}
