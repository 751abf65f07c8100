import { useQuery } from "@tanstack/react-query";
import { ActionButton, Problem } from "@weir/react";
import { type ReactNode, useEffect, useState } from "react";
import { credential } from "./client.ts";
import logo from "./logo.svg";
import { findProvider, SignInRefused, startSignIn } from "./provider-sign-in.ts";

export function SignIn({ error }: { readonly error: unknown }): ReactNode {
  const { data: provider, isPending } = useQuery({ queryKey: ["provider"], queryFn: findProvider });
  useEffect(() => {
    document.title = "Sign in · Weir";
  }, []);
  const wasRefused = error instanceof SignInRefused;
  if (isPending) return null;
  return (
    <main className="centred">
      <div className="card stack sign-in">
        <img src={logo} alt="" width={40} height={40} />
        <h1>Sign in to Weir</h1>
        {(wasRefused || credential.get()) && <Problem error={error} />}
        {provider && (
          <>
            <ActionButton label={`Continue with ${provider}`} look="primary" act={() => startSignIn(wasRefused)} />
            <p className="or muted small">or</p>
          </>
        )}
        <KeyForm isOnlyWay={!provider} />
      </div>
    </main>
  );
}

function KeyForm({ isOnlyWay }: { readonly isOnlyWay: boolean }): ReactNode {
  const [secret, setSecret] = useState("");
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        credential.set(secret.trim());
        location.reload();
      }}
    >
      <label className="field">
        <span>API key or token</span>
        <input
          type="password"
          required
          pattern="\s*[!-~]+\s*"
          autoComplete="off"
          value={secret}
          onChange={(event) => setSecret(event.target.value)}
        />
      </label>
      <button type="submit" className={isOnlyWay ? "primary" : undefined}>
        Sign in
      </button>
      <p className="muted small">A key is kept in this tab only. Ask an admin for one.</p>
    </form>
  );
}
