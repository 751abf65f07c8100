import type { Json } from "@weir/core";
import { WeirError } from "@weir/core";
import type { SourceConnection } from "@weir/messages";
import type {
  AskModel,
  ConnectorTarget,
  DescribeOptions,
  Description,
  NativeQuery,
  QueryLimits,
  Rows,
  SampleRequest,
  Scalar,
} from "./connector.ts";
import type { Passages, PassagesOptions } from "./text/document-folder.ts";

const DEFAULT_MAX_ROWS = 100_000;
const DEFAULT_MAX_BYTES = 256 * 2 ** 20;
const DEFAULT_TIMEOUT_MS = 60_000;
export const CONNECT_TIMEOUT_MS = 10_000;

/** Limits with every default filled in. The signal also aborts at the timeout. */
export interface Limits extends Required<QueryLimits> {
  /** Reaching `maxBytes` cuts the result short, and is no error. */
  readonly lenient?: boolean;
  readonly askModel?: AskModel;
}

export interface DescribeRequest extends Required<DescribeOptions> {
  /** Runs one read of the source's schema, within the source's timeout. */
  limited<T>(read: (limits: Limits) => Promise<T>): Promise<T>;
}

/** Reads the rows of a query whose shape the caller knows. */
export type Select = <Row extends Json[]>(text: string, ...params: Scalar[]) => Promise<Row[]>;

export function schemaSelect(
  { limited }: DescribeRequest,
  read: (text: string, params: Scalar[], limits: Limits) => Promise<Rows>,
): Select {
  return async <Row>(text: string, ...params: Scalar[]) =>
    (await limited((limits) => read(text, params, limits))).rows as Row[];
}

export type QueryIn<Language extends NativeQuery["language"]> = Extract<NativeQuery, { language: Language }>;

/**
 * What each kind of source implements. `openConnector` adds limits, the cap on concurrency and the redaction of
 * secrets.
 */
export interface Driver<Query extends NativeQuery = NativeQuery> {
  describe(request: DescribeRequest): Promise<Description>;
  /** A source that takes scans may leave it out, and then gives its first rows. */
  sample?(request: SampleRequest, limits: Limits): Promise<Rows>;
  query(query: Query, limits: Limits): Promise<Rows>;
  /** Only a source of documents has it: the rows of its table, for an index. */
  readonly passages?: (options: PassagesOptions) => Promise<Passages>;
  close(): Promise<void>;
}

export type DriverTarget = ConnectorTarget & { readonly password: string | undefined };

/** Runs `work` within limits, lowered to the source's cap. However it fails once aborted, the error says why. */
export async function withLimits<T>(
  wanted: QueryLimits,
  cap: SourceConnection["load"],
  work: (limits: Limits) => Promise<T>,
): Promise<T> {
  const within = (value: number | undefined, most: number | undefined, usual: number): number =>
    Math.min(value ?? most ?? usual, most ?? Number.MAX_SAFE_INTEGER);
  const timeoutMs = Math.ceil(Math.min(within(wanted.timeoutMs, cap?.timeoutMs, DEFAULT_TIMEOUT_MS), 2 ** 31 - 1));
  const maxRows = Math.floor(within(wanted.maxRows, cap?.maxRows, DEFAULT_MAX_ROWS));
  const controller = new AbortController();
  const { signal } = controller;
  const cancel = (): void => controller.abort(new WeirError("cancelled", "The query was cancelled."));
  const timer = setTimeout(() => controller.abort(timedOut(timeoutMs)), timeoutMs);
  if (wanted.signal?.aborted) cancel();
  wanted.signal?.addEventListener("abort", cancel);
  try {
    signal.throwIfAborted();
    const result = await work({ maxRows, maxBytes: wanted.maxBytes ?? DEFAULT_MAX_BYTES, timeoutMs, signal });
    signal.throwIfAborted();
    return result;
  } catch (error) {
    throw signal.aborted ? signal.reason : error;
  } finally {
    clearTimeout(timer);
    wanted.signal?.removeEventListener("abort", cancel);
  }
}

export function timedOut(timeoutMs: number): WeirError {
  return new WeirError("timeout", `The query ran for more than ${timeoutMs} ms. Narrow it, or raise load.timeoutMs.`);
}

/** Calls `stop` if the signal aborts while `work` runs. */
export async function stoppable<T>(signal: AbortSignal, stop: () => void, work: () => Promise<T>): Promise<T> {
  signal.throwIfAborted();
  signal.addEventListener("abort", stop);
  try {
    return await work();
  } finally {
    signal.removeEventListener("abort", stop);
  }
}

/** Gathers a result until it reaches a limit. */
export class RowCollector<Row extends Json = Json[]> {
  readonly rows: Row[] = [];
  truncated = false;
  #bytes = 0;
  readonly #limits: Limits;

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  /** Says whether to go on. */
  add(row: Row): boolean {
    const { maxRows, maxBytes, lenient } = this.#limits;
    this.#bytes += sizeOf(row);
    if (this.rows.length < maxRows && this.#bytes <= maxBytes) {
      this.rows.push(row);
      return true;
    }
    if (this.rows.length < maxRows && !lenient) {
      throw new WeirError("too_large", `The result is over ${maxBytes} bytes. Select fewer rows or columns.`);
    }
    this.truncated = true;
    return false;
  }

  result(this: RowCollector, columns: string[]): Rows {
    return { columns, rows: this.rows, truncated: this.truncated };
  }
}

function sizeOf(value: Json | undefined): number {
  if (typeof value === "string") return 8 + value.length;
  if (typeof value !== "object" || value === null) return 8;
  let bytes = 8;
  for (const part of Array.isArray(value) ? value : Object.values(value)) bytes += sizeOf(part);
  return bytes;
}
