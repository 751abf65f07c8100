import { z } from "zod";

export const ReconcilerSettingsSchema = z.strictObject({
  /** Registries, folders or repositories, such as `registry.example.com/agents`. No other image is deployed. */
  imagePrefixes: z.array(z.string().regex(/^[a-z\d][\w.:/-]*$/, "give the start of an image's name")).min(1),
  /** A file with the Deployment that each agent's is made from. */
  template: z.string().min(1).optional(),
  /** A Deployment that is made the owner of the others, so that they go when it does. */
  owner: z.string().min(1).optional(),
  /** The folder with the service account's `token`, `ca.crt` and `namespace`. */
  credentials: z.string().min(1).default("/var/run/secrets/kubernetes.io/serviceaccount"),
  intervalMs: z.int().min(100).max(3_600_000).default(5_000),
  maxDeployments: z.int().positive().default(100),
  /** Of one agent. */
  maxReplicas: z.int().positive().default(24),
});
export type ReconcilerSettings = z.output<typeof ReconcilerSettingsSchema>;
