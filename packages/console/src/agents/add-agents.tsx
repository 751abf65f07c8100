import type { Json, JsonObject } from "@weir/core";
import { agentImport, agentRegister, type ReplyOf, type RequestOf } from "@weir/messages";
import { ActionButton, Grid, plural, preview, SchemaForm, Unconfirmed, Warning } from "@weir/react";
import { type ReactNode, useState } from "react";
import { parse } from "yaml";
import { YamlForm } from "../forms/yaml-form.tsx";
import { weir } from "../shell/client.ts";
import { go } from "../shell/route.ts";
import { Toggle } from "../ui/layout.tsx";
import { portsFromSample } from "./ports-from-sample.ts";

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
      sample: text("Sample request", {
        format: "textarea",
        description: 'Its JSON body, such as { "age": 41, "plan": "gold" }. Each field becomes an input',
      }),
      onlyReads: {
        type: "boolean",
        default: false,
        title: "Calling it changes nothing, as with a model that only scores",
        description: "Any method but GET is otherwise taken for a write, which a person confirms",
      },
    },
    ["url", "method"],
  ),
  model: formOf({ prompt: text("Prompt", { format: "textarea", description: "{{name}} stands for an input" }) }, [
    "prompt",
  ]),
};
const KINDS = { http: "HTTP endpoint", model: "Prompt", written: "YAML" } as const;
const TEMPLATE = { name: "", description: "", inputs: {}, outputs: {}, adapter: { kind: "http", url: "" } };

/** Asks the user to confirm if an agent with one of these names already exists. */
export async function confirmReplacing(agents: readonly { readonly name: string }[]): Promise<void> {
  const taken = (await weir.agents.list({ names: agents.map(({ name }) => name) })).map(({ name }) => name);
  if (agents.length === 0 || taken.length === 0) return;
  const question = `Already registered: ${preview(taken.join(", "), 500)}. This would replace what is there, with any edits made to it.`;
  throw new Unconfirmed(question, "Replace");
}

/**
 * Registers the agents in a document that a user wrote, after the registry has derived their ports from their adapters.
 */
export async function registerWritten(document: Json, isConfirmed: boolean, editing?: string): Promise<void> {
  const { agents } = await weir.request(agentImport, { document });
  if (!isConfirmed) await confirmReplacing(agents.filter(({ name }) => name !== editing));
  const [first] = await weir.request(agentRegister, { agents });
  if (first) go("agents", first.name);
}

export function RegisterForm({ onDone }: { onDone(): void }): ReactNode {
  const [kind, setKind] = useState<keyof typeof KINDS>("http");
  const register = (document: Json, isConfirmed: boolean): Promise<void> =>
    registerWritten(document, isConfirmed).then(onDone);
  const registerFilled = (filled: Json, isConfirmed: boolean): Promise<void> => {
    const { name, description, sample = "", onlyReads, ...adapter } = filled as JsonObject;
    const sampled = String(sample).trim();
    if (sampled && adapter.method === "GET")
      throw new Error("A GET request has no body. Choose POST as the method, or empty the sample.");
    const { inputs, body } = portsFromSample(sampled || "{}");
    const effect = onlyReads ? "read" : undefined;
    return register({ name, description, inputs, effect, adapter: { kind, ...adapter, body } }, isConfirmed);
  };
  return (
    <>
      <Toggle label="Kind of agent" options={KINDS} value={kind} onChange={setKind} />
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
          act={async (isConfirmed) => {
            if (!isConfirmed) await confirmReplacing(agents);
            await weir.request(agentRegister, { agents });
            onDone();
          }}
        />
      </div>
    </>
  );
}
