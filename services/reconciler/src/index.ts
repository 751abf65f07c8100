export { type Deployment, type DeploymentTemplate, templateFrom } from "./deployment-template.ts";
export { isDeployable, refusalOf } from "./limits.ts";
export { type ReconcilerOptions, startReconciler } from "./reconciler.ts";
export { type ReconcilerSettings, ReconcilerSettingsSchema } from "./reconciler-settings.ts";
export { renderDeployment } from "./render-deployment.ts";
