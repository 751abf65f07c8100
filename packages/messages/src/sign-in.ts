import { z } from "zod";

/** What a browser tab keeps between leaving for the identity provider and coming back. It binds the answer to that tab. */
export const SignInAttemptSchema = z.object({ state: z.string(), nonce: z.string(), verifier: z.string() });
export type SignInAttempt = z.infer<typeof SignInAttemptSchema>;

export const SignInStartSchema = z.strictObject({
  /** The page to come back to. The provider refuses one that is not registered with it. */
  redirectUri: z.url({ protocol: /^https?$/ }),
  /** Makes the provider ask who is there, even if it remembers someone. */
  reauthenticate: z.boolean().optional(),
});
export type SignInStart = z.infer<typeof SignInStartSchema>;

export const SignInFinishSchema = z.strictObject({
  /** The address to which the provider sent the browser back, with its query. */
  callbackUrl: z.url({ protocol: /^https?$/ }),
  attempt: SignInAttemptSchema,
});
export type SignInFinish = z.infer<typeof SignInFinishSchema>;
