import type { LocalApi } from "@weir/api";
import type { Admitted } from "../http/admission.ts";
import type { Models } from "./turn/models.ts";

/**
 * Handles one protocol request. `api` checks no permissions, so use it only for what the caller's own API (in `c`) has
 * already allowed.
 */
export type Handler = (c: Admitted, models: Models, api: LocalApi) => Promise<Response>;
