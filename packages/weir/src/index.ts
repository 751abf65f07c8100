export type {
  Agent,
  AgentDefinition,
  CallOptions,
  CallResult,
  Context,
  Logger,
  ModelAnswer,
  ModelCall,
  Question,
  Selection,
} from "@weir/agent";
export { defineAgent, selectRows, serve, streaming } from "@weir/agent";
export type { AskOptions, ChatOptions, ConnectOptions, OpenStream, RunOptions, Session } from "@weir/client";
export { connect } from "@weir/client";
export type { ConnectorDefinition, ListedTable, ScanClient, SqlClient } from "@weir/connectors";
// Imported by its own path, so that a start does not load the built-in connectors.
export { defineConnector } from "@weir/connectors/define";
export type {
  AgentSpec,
  Budget,
  Citation,
  Failure,
  Json,
  JsonObject,
  Labels,
  Message,
  Plan,
  PlanInput,
  Projection,
  Reply,
  Run,
  SessionStatus,
  Table,
  TagFilter,
  Usage,
} from "@weir/core";
export {
  agentsOfPlan,
  canonicalJson,
  definePlan,
  exactNumber,
  FileSchema,
  FORM_VIEW,
  type FormView,
  FormViewSchema,
  formStream,
  JsonSchema,
  matchesTags,
  type PlanBuilder,
  PlanSchema,
  pinAgents,
  printPlan,
  replyIn,
  SESSION_OPENED,
  WeirError,
  type Wire,
} from "@weir/core";
export type { Approval, AuditEntry, QueryRequest, QueryResult } from "@weir/messages";
export {
  agentResolve,
  agentSearch,
  dataTransform,
  PlanProposedSchema,
  PlanReadySchema,
  REQUEST_TYPES,
  type StatsObservation,
  statsRecord,
} from "@weir/messages";
export type { ChatAnswer, ChatMessage, ChatModel, ChatRequest } from "@weir/models";
export { assistantMessage, schemaOfPorts } from "@weir/models";
export { z } from "zod";
export { createWeir, type Weir, type WeirOptions } from "./create-weir.ts";
export { type Imported, type ImportOptions, importAgents } from "./import-agents.ts";
export { VERSION } from "./version.ts";
