import { parse } from "@weir/core";
import { z } from "zod";

const TextsSchema = z.record(z.string(), z.string());
const AmountsSchema = z.record(z.string(), z.union([z.string(), z.number()]));

const ContainerSchema = z.looseObject({
  name: z.string(),
  image: z.string().optional(),
  args: z.array(z.string()).optional(),
  resources: z.looseObject({ requests: AmountsSchema.optional(), limits: AmountsSchema.optional() }).optional(),
});

/** The parts of a Kubernetes Deployment that the reconciler reads or fills in. The rest passes through. */
export const DeploymentSchema = z.looseObject({
  metadata: z.looseObject({
    name: z.string(),
    uid: z.string().optional(),
    labels: TextsSchema.optional(),
    annotations: TextsSchema.optional(),
  }),
  spec: z.looseObject({
    replicas: z.int().optional(),
    selector: z.looseObject({ matchLabels: TextsSchema.optional() }),
    template: z.looseObject({
      metadata: z.looseObject({ labels: TextsSchema.optional() }).optional(),
      spec: z.looseObject({ containers: z.tuple([ContainerSchema], ContainerSchema) }),
    }),
  }),
});
export type Deployment = z.output<typeof DeploymentSchema>;

/** Its name starts the name of each agent's Deployment, and its first container is the factory. */
export type DeploymentTemplate = Deployment;

const LABELS = { "app.kubernetes.io/name": "weir", "app.kubernetes.io/component": "agent" };
const HEALTH = { httpGet: { path: "/healthz", port: "http" } };

/** For a cluster without the chart. The Secret `weir` holds the `WEIR_*` variables. */
const PLAIN_TEMPLATE: DeploymentTemplate = {
  metadata: { name: "weir-agent", labels: LABELS },
  spec: {
    selector: { matchLabels: LABELS },
    template: {
      metadata: { labels: LABELS },
      spec: {
        automountServiceAccountToken: false,
        enableServiceLinks: false,
        securityContext: { runAsNonRoot: true, seccompProfile: { type: "RuntimeDefault" } },
        containers: [
          {
            name: "weir",
            args: ["serve", "agent-factory", "--host=0.0.0.0", "--port=7411"],
            envFrom: [{ secretRef: { name: "weir" } }],
            ports: [{ name: "http", containerPort: 7411 }],
            readinessProbe: HEALTH,
            securityContext: {
              allowPrivilegeEscalation: false,
              readOnlyRootFilesystem: true,
              capabilities: { drop: ["ALL"] },
            },
            volumeMounts: [{ name: "tmp", mountPath: "/tmp" }],
          },
        ],
        volumes: [{ name: "tmp", emptyDir: {} }],
      },
    },
  },
};

/** The template in the file that the settings name, or else a plain one. */
export async function templateFrom(
  path: string | undefined,
  readDataFile: (path: string) => Promise<unknown>,
): Promise<DeploymentTemplate> {
  if (path === undefined) return PLAIN_TEMPLATE;
  return parse(DeploymentSchema, await readDataFile(path), { what: `The template ${path}`, code: "invalid_settings" });
}
