import { suggestedModels } from "@weir/models";

/** The lines to add to weir.yaml for the providers whose keys are in the environment. Weir uses no key unasked. */
export function modelHint(env: NodeJS.ProcessEnv): string | undefined {
  const hints = suggestedModels(env).map(
    ({ variable, model }) => `${variable} is set. To use it, add this line to weir.yaml:\n  model: ${model}`,
  );
  return hints.join("\n") || undefined;
}
