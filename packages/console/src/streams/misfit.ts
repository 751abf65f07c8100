import { isJsonObject, type JoinStatus, type Json, type JsonObject, matchesTags, ownValue } from "@weir/core";
import { preview } from "@weir/react";
import { z } from "zod";

export const typeOfPort = (schema: JsonObject): string => preview(schema.type ?? (schema.enum ? "choice" : "any"));

function fits(schema: Json | undefined, value: Json): boolean {
  try {
    return isJsonObject(schema) && z.fromJSONSchema(schema as z.core.JSONSchema.JSONSchema).safeParse(value).success;
  } catch {
    // A schema that zod cannot express is left to the agent.
    return true;
  }
}

/** Why a message would fail the firing of an agent that hears it, if it would. A list's place may gather its items. */
export function misfitOf(
  { agent, places }: JoinStatus,
  inputs: Readonly<Record<string, JsonObject>>,
  { tags, value }: { readonly tags: string[]; readonly value: Json },
): string | undefined {
  for (const { port } of places.filter((place) => matchesTags(place.listen, tags))) {
    const schema = ownValue(inputs, port);
    if (schema && !fits(schema, value) && !fits(schema.items, value))
      return `This value does not fit "${port}" of ${agent}, whose type is ${typeOfPort(schema)}. Nothing was posted.`;
  }
  return undefined;
}
