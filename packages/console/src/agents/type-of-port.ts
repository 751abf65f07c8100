import type { JsonObject } from "@weir/core";
import { preview } from "@weir/react";

export const typeOfPort = (schema: JsonObject): string => preview(schema.type ?? (schema.enum ? "choice" : "any"));
