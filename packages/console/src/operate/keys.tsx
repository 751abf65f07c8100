import { useQuery } from "@tanstack/react-query";
import { type Json, parse, RoleSchema } from "@weir/core";
import { type ApiKey, keyCreate } from "@weir/messages";
import {
  Badge,
  ConfirmButton,
  CopyButton,
  DialogButton,
  Empty,
  Grid,
  Loaded,
  moment,
  SchemaForm,
  Warning,
} from "@weir/react";
import { type ReactNode, useState } from "react";
import { credential, weir } from "../shell/client.ts";
import { Section } from "../ui/layout.tsx";

const list = (description: string): Json => ({ type: "array", items: { type: "string" }, description });

const KEY_FORM = {
  type: "object",
  properties: {
    user: { type: "string" },
    label: { type: "string", description: "What it is for, such as a device or a program" },
    days: { type: "number", title: "Days until it ends", description: "Never by default" },
    roles: { type: "array", items: { enum: RoleSchema.options } },
    groups: list("The audiences that it belongs to"),
    applications: list("Only these, with commas between"),
  },
  required: ["user", "roles"],
};

export function Keys(): ReactNode {
  const keys = useQuery({ queryKey: ["keys"], queryFn: () => weir.keys.list() });
  const maker = (
    <DialogButton label="Make a key" icon="plus" look="primary">
      {() => <NewKey />}
    </DialogButton>
  );
  return (
    <Section title="API keys" actions={maker}>
      <Loaded query={keys}>
        {(rows) =>
          rows.length === 0 ? (
            <Empty icon="key" title="No keys yet">
              A key names a user and their roles. Until there is one, or another way to sign in, Weir answers only this
              machine.
            </Empty>
          ) : (
            <Grid<ApiKey>
              label="Keys"
              rows={rows}
              columns={[
                { name: "User", cell: ({ user }) => user },
                {
                  name: "Key",
                  cell: ({ label, id }) => (
                    <>
                      {label} <span className="mono muted">{id}</span>
                    </>
                  ),
                },
                {
                  name: "Roles",
                  cell: ({ roles }) => (
                    <span className="row">
                      {roles.map((role) => (
                        <Badge key={role}>{role}</Badge>
                      ))}
                    </span>
                  ),
                },
                { name: "Groups", cell: ({ groups }) => groups.join(", ") || "–" },
                {
                  name: "Limited to",
                  cell: ({ scopes = [], applications = [] }) => [...applications, ...scopes].join(", ") || "–",
                },
                { name: "Made", cell: ({ createdAt }) => moment(createdAt) },
                { name: "Ends", cell: ({ expiresAt }) => (expiresAt ? moment(expiresAt) : "Never") },
                {
                  name: "Status",
                  cell: ({ id, label = id, user, revokedAt, expiresAt = Number.POSITIVE_INFINITY }) =>
                    revokedAt ? (
                      <Badge tone="bad">revoked</Badge>
                    ) : expiresAt <= Date.now() ? (
                      <Badge>expired</Badge>
                    ) : (
                      <ConfirmButton
                        label="Revoke"
                        question={`End the key "${label}" of ${user}, and every token made with it?`}
                        stale="keys"
                        act={() => weir.keys.revoke({ id })}
                      />
                    ),
                },
              ]}
            />
          )
        }
      </Loaded>
    </Section>
  );
}

const takeFocus = (input: HTMLInputElement | null): void => input?.focus();

function NewKey(): ReactNode {
  const [secret, setSecret] = useState<string>();
  const [isFirst] = useState(credential.get() === "");
  const make = async (filled: Json): Promise<void> => {
    const made = await weir.keys.create(parse(keyCreate.request, filled, { what: "The key" }));
    // Creating the first key turns authentication on, so sign in with it now, or this tab would be locked out before
    // the user reads the secret.
    if (isFirst) credential.set(made.secret);
    setSecret(made.secret);
  };
  if (secret) {
    return (
      <div className="row">
        <label className="field grow">
          <span>The key</span>
          <input ref={takeFocus} className="mono" readOnly value={secret} onFocus={({ target }) => target.select()} />
          <small>Copy it now. Weir keeps only its hash, and cannot show it again.</small>
        </label>
        <CopyButton label="Copy" text={secret} />
      </div>
    );
  }
  return (
    <>
      {isFirst && (
        <Warning>
          Once a key exists, every caller needs one. This tab will sign in with the new key, so make it an admin's.
        </Warning>
      )}
      <SchemaForm
        schema={KEY_FORM}
        value={{ roles: [isFirst ? "admin" : "member"] }}
        submit="Make the key"
        stale="keys"
        onSubmit={make}
      />
    </>
  );
}
