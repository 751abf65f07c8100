import { WeirError } from "@weir/core";
import type { agentImport, RequestOf } from "@weir/messages";
import type { Imported } from "./adapter.ts";
import { agentsInFile, holdsAgents } from "./agent-file.ts";
import { completeAgent } from "./complete-agent.ts";
import { isOpenApi } from "./openapi/document.ts";
import { importOpenApi } from "./openapi/import-openapi.ts";

const SOURCE = "The document";
/** Completing any other kind would look at this machine's files. */
const COMPLETED_KINDS = ["http", "model"];

/** The agents in a document that is already at hand. It reads no file and calls no server. */
export async function agentsInDocument(request: RequestOf<typeof agentImport>): Promise<Imported> {
  const { document, baseUrl, prefix, secret } = request;
  const secrets = secret === undefined ? undefined : { "*": secret };
  if (isOpenApi(document)) return importOpenApi({ document, source: SOURCE, baseUrl, prefix, secrets });
  const { importA2a, isAgentCard } = await import("./a2a/import-a2a.ts");
  if (isAgentCard(document)) return importA2a({ card: document, source: SOURCE, url: baseUrl, name: prefix, secret });
  if (!holdsAgents(document)) {
    const kinds = 'an OpenAPI document (with an "openapi" or "swagger" field), an A2A agent card or agents with names';
    throw new WeirError("invalid_document", `${SOURCE} is not ${kinds}.`);
  }
  const agents = agentsInFile(document, SOURCE).map((agent) =>
    COMPLETED_KINDS.includes(agent.adapter?.kind ?? "") ? completeAgent(agent, ".") : agent,
  );
  return { agents: await Promise.all(agents), skipped: [], notes: [] };
}
