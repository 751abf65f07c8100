import { type Failure, WeirError } from "@weir/core";
import type { SignInAttempt, SignInFinish, SignInStart } from "@weir/messages";
import { credential, gateway } from "./client.ts";

const PENDING = "weir.signIn";

interface Pending {
  readonly attempt: SignInAttempt;
  /** The page that the user had asked for. */
  readonly hash: string;
}

async function call<Reply>(path: string, body?: SignInStart | SignInFinish): Promise<Reply> {
  const response = await fetch(new URL(path, gateway.url), body && { method: "POST", body: JSON.stringify(body) });
  const reply = await response.json();
  if (!response.ok) throw WeirError.from(reply as Failure);
  return reply;
}

/** The host of the identity provider that the gateway signs people in through, or null where it has none. */
export const findProvider = async (): Promise<string | null> =>
  (await call<{ provider: string | null }>("sign-in")).provider;

/**
 * Redirects to the identity provider. After a sign-out or a refusal, it makes the provider ask for credentials again.
 */
export async function startSignIn(wasRefused: boolean): Promise<void> {
  const request = { redirectUri: gateway.url, reauthenticate: wasRefused || credential.wasSignedOut() };
  const { url, attempt } = await call<{ url: string; attempt: SignInAttempt }>("sign-in/start", request);
  sessionStorage.setItem(PENDING, JSON.stringify({ attempt, hash: location.hash } satisfies Pending));
  location.assign(url);
}

/** Thrown where the provider, or the gateway on its behalf, has turned a sign-in down. */
export class SignInRefused extends Error {}

async function redeemCallback(): Promise<void> {
  const [callbackUrl, stored] = [location.href, sessionStorage.getItem(PENDING)];
  if (stored === null || !new URLSearchParams(location.search).has("state")) return;
  const { attempt, hash }: Pending = JSON.parse(stored);
  sessionStorage.removeItem(PENDING);
  // The code must not stay in the address bar or the history.
  history.replaceState(null, "", location.pathname + hash);
  const { token } = await call<{ token: string }>("sign-in/finish", { callbackUrl, attempt }).catch((cause: Error) => {
    throw new SignInRefused(cause.message, { cause });
  });
  credential.set(token);
}

let redeeming: Promise<void> | undefined;

/** Where the provider has just sent this tab back, trades its code for a token. Otherwise it does nothing. */
export function finishSignIn(): Promise<void> {
  redeeming ??= redeemCallback();
  return redeeming;
}
