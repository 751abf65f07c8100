import type { LocalApi } from "@weir/api";
import type { Admitted } from "../http/admission.ts";
import type { Models } from "./turn/models.ts";

/** `api` checks no rights, so it is only for what the admission's api has allowed. */
export type Handler = (c: Admitted, models: Models, api: LocalApi) => Promise<Response>;
