import { Problem } from "@weir/react";
import { type ReactNode, useState } from "react";
import { credential } from "./client.ts";
import logo from "./logo.svg";

export function SignIn({ error }: { readonly error: unknown }): ReactNode {
  const [secret, setSecret] = useState("");
  return (
    <main className="centred">
      <form
        className="card stack sign-in"
        onSubmit={(event) => {
          event.preventDefault();
          credential.set(secret.trim());
          location.reload();
        }}
      >
        <img src={logo} alt="" width={40} height={40} />
        <h1>Sign in to Weir</h1>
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
        {credential.get() && <Problem error={error} />}
        <button type="submit" className="primary">
          Sign in
        </button>
        <p className="muted small">It is kept in this tab only. Ask an admin for one.</p>
      </form>
    </main>
  );
}
