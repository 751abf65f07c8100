import { agentImport, agentRegister, type Json, type JsonObject, type ReplyOf, type RequestOf } from "@weir/core";
import { type ReactNode, useState } from "react";
import { parse } from "yaml";
import { SchemaForm } from "../forms/schema-form.tsx";
import { YamlForm } from "../forms/yaml-form.tsx";
import { weir } from "../shell/client.ts";
import { go } from "../shell/route.ts";
import { ActionButton } from "../ui/action.tsx";
import { plural, preview } from "../ui/format.ts";
import { Grid } from "../ui/grid.tsx";
import { Warning } from "../ui/states.tsx";

type Found = ReplyOf<typeof agentImport>;

const text = (title: string, more: JsonObject = {}): JsonObject => ({ type: "string", title, ...more });
const formOf = (properties: JsonObject, required: string[]): JsonObject => ({
  type: "object",
  properties: {
    name: text("Name"),
    description: text("Description", { description: "Planners find it by this" }),
    ...properties,
  },
  required: ["name", "description", ...required],
});

const FORMS = {
  http: formOf(
    {
      url: text("URL", {
        description: "{name} stands for an input",
        examples: ["https://api.example.com/orders/{id}"],
      }),
      method: { enum: ["GET", "POST", "PUT", "PATCH", "DELETE"], default: "GET" },
    },
    ["url", "method"],
  ),
  model: formOf({ prompt: text("Prompt", { format: "textarea", description: "{{name}} stands for an input" }) }, [
    "prompt",
  ]),
};
const KINDS = { http: "HTTP endpoint", model: "Prompt", written: "YAML" } as const;
const TEMPLATE = { name: "", description: "", inputs: {}, outputs: {}, adapter: { kind: "http", url: "" } };

/** Registers what a person wrote, once the registry has given it the ports that its adapter implies. */
export async function registerWritten(document: Json): Promise<void> {
  const { agents } = await weir.request(agentImport, { document });
  const [first] = await weir.request(agentRegister, { agents });
  if (first) go("agents", first.name);
}

export function RegisterForm({ onDone }: { onDone(): void }): ReactNode {
  const [kind, setKind] = useState<keyof typeof KINDS>("http");
  const register = (document: Json): Promise<void> => registerWritten(document).then(onDone);
  const registerFilled = (filled: Json): Promise<void> => {
    const { name, description, ...adapter } = filled as JsonObject;
    return register({ name, description, adapter: { kind, ...adapter } });
  };
  return (
    <>
      <fieldset className="tabs" aria-label="Kind of agent">
        {Object.entries(KINDS).map(([each, label]) => (
          <button key={each} type="button" aria-pressed={each === kind} onClick={() => setKind(each as typeof kind)}>
            {label}
          </button>
        ))}
      </fieldset>
      {kind === "written" ? (
        <YamlForm label="Registration" value={TEMPLATE} submit="Register" stale="agents" onSubmit={register} />
      ) : (
        <SchemaForm key={kind} schema={FORMS[kind]} submit="Register" stale="agents" onSubmit={registerFilled} />
      )}
    </>
  );
}

const IMPORT_FORM = {
  type: "object",
  properties: {
    document: text("Document", {
      format: "textarea",
      description: "Paste an OpenAPI document or an A2A agent card, as YAML or JSON",
    }),
    baseUrl: text("Server", { description: "In place of the document's own" }),
    prefix: text("Prefix", { description: "Starts each agent's name" }),
    secret: text("Credential", { description: "env:NAME or file:PATH, never the secret" }),
  },
  required: ["document"],
};

export function ImportForm({ onDone }: { onDone(): void }): ReactNode {
  const [found, setFound] = useState<Found>();
  const find = async (filled: Json): Promise<void> => {
    const request = filled as RequestOf<typeof agentImport>;
    setFound(await weir.request(agentImport, { ...request, document: parse(String(request.document)) }));
  };
  if (!found) {
    return (
      <>
        <SchemaForm schema={IMPORT_FORM} submit="Find its agents" onSubmit={find} />
        <p className="muted small">
          For an MCP server, run <code>weir agents import --mcp</code>.
        </p>
      </>
    );
  }
  const { agents, skipped, notes } = found;
  return (
    <>
      <Grid
        label="Agents found"
        rows={agents}
        first={8}
        columns={[
          { name: "Agent", cell: ({ name }) => name },
          { name: "Effect", cell: ({ effect }) => effect },
          { name: "Description", cell: ({ description }) => <div className="long">{preview(description)}</div> },
        ]}
      />
      {[...skipped.map(({ name, reason }) => `Skipped ${name}: ${reason}`), ...notes].map((note) => (
        <Warning key={note}>{note}</Warning>
      ))}
      <div className="row">
        <ActionButton
          label={`Register ${plural(agents.length, "agent")}`}
          look="primary"
          stale="agents"
          act={() => weir.request(agentRegister, { agents }).then(onDone)}
        />
      </div>
    </>
  );
}
