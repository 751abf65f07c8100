import { PrincipalSchema } from "@weir/core";
import { z } from "zod";
import { defineRequest } from "./define-request.ts";
import { SwitchesSchema } from "./governance.ts";
import { ApplicationSchema } from "./session-commands.ts";

/** What an application shows of itself to those who may use it. */
const ApplicationCardSchema = z.object({
  name: z.string(),
  ...ApplicationSchema.pick({ title: true, description: true, examples: true, outputs: true }).shape,
});
export type ApplicationCard = z.infer<typeof ApplicationCardSchema>;

export const systemOverview = defineRequest({
  tag: "system.overview",
  summary: "Says who the caller is, which applications they may use, and which services are up.",
  access: "viewer",
  mode: "lookup",
  request: () => z.object({}),
  reply: () =>
    z.object({
      tenant: z.string(),
      /** Absent for the operator, who may do anything. */
      principal: PrincipalSchema.optional(),
      applications: z.array(ApplicationCardSchema),
      /** A service is live for up to 40 seconds after its last replica was heard from. */
      services: z.array(z.object({ name: z.string(), live: z.boolean() })),
      /** The chat models of the process that answered, the default first. */
      models: z.array(z.string()),
      /** For admins. */
      switches: SwitchesSchema.optional(),
    }),
});
export type Overview = z.output<typeof systemOverview.reply>;
