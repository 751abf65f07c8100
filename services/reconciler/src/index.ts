export { templateFrom } from "./deployment-template.ts";
export { isDeployable, refusalOf } from "./limits.ts";
export { startReconciler } from "./reconciler.ts";
export { ReconcilerSettingsSchema } from "./reconciler-settings.ts";
export { renderDeployment } from "./render-deployment.ts";
