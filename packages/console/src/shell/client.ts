import { QueryCache, QueryClient } from "@tanstack/react-query";
import { connect, type WeirClient } from "@weir/client";
import { hasCode } from "@weir/react";

const CREDENTIAL = "weir.credential";
const SIGNED_OUT = "weir.signedOut";

/** The user's token. It is stored for this tab only, and never in a cookie or a URL. */
export const credential = {
  get: (): string => sessionStorage.getItem(CREDENTIAL) ?? "",
  set(secret: string): void {
    sessionStorage.setItem(CREDENTIAL, secret);
    sessionStorage.removeItem(SIGNED_OUT);
  },
  wasSignedOut: (): boolean => sessionStorage.getItem(SIGNED_OUT) !== null,
};

export const gateway = { url: new URL(".", location.href).href, token: credential.get };

/** The console knows Weir through the public client and nothing else. */
export const weir: WeirClient = connect(gateway);

export const queries: QueryClient = new QueryClient({
  // The client already retries a lost connection, and a gateway on this machine needs no network.
  defaultOptions: { queries: { retry: false, networkMode: "always" }, mutations: { networkMode: "always" } },
  queryCache: new QueryCache({
    onError(error, { queryKey }) {
      if (hasCode(error, "unauthorized") && queryKey[0] !== "overview")
        void queries.invalidateQueries({ queryKey: ["overview"] });
    },
  }),
});

/** Drafts and all that was loaded belong to the last user, so the page starts afresh. */
export function signOut(): void {
  sessionStorage.clear();
  sessionStorage.setItem(SIGNED_OUT, "true");
  history.replaceState(null, "", "#/");
  location.reload();
}
