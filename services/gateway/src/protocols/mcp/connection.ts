import { type Json, valueAt, WeirError } from "@weir/core";
import type { Transport } from "@weir/messages";
import type { Admitted } from "../../http/admission.ts";
import { publicUrl } from "../public-url.ts";

export const SESSION_HEADER = "mcp-session-id";
const ELICITS = "~elicits";

/** A cancel, or the response to an elicitation. */
export type NoticeTag = "mcp.cancelled" | "mcp.elicited";

/**
 * An MCP session, which is a Weir session. What a client says about a call in progress comes in a request of its own,
 * perhaps to another gateway, so it is posted to the session as a notice, where the gateway that holds the call reads it.
 */
export class Connection {
  readonly api: Transport;
  readonly session: string;
  /** Whether the client supports elicitation, that is, showing a form to its user. */
  readonly elicits: boolean;
  /** Where the client reached the gateway, which serves the console too. */
  readonly origin: string;
  readonly #seq: number;

  private constructor(c: Admitted, session: string, elicits: boolean, seq: number) {
    this.api = c.var.admission.api;
    this.origin = publicUrl(c, "/").origin;
    this.session = session;
    this.elicits = elicits;
    this.#seq = seq;
  }

  /** Creates the session, and returns the id that the client sends from then on. */
  static async create(api: Transport, elicits: boolean): Promise<string> {
    return `${await api.createSession({})}${elicits ? ELICITS : ""}`;
  }

  static async of(c: Admitted): Promise<Connection> {
    const id = c.req.header(SESSION_HEADER);
    if (id === undefined)
      throw new WeirError("invalid_input", "Send initialize first, and then its Mcp-Session-Id with each request.");
    const { api } = c.var.admission;
    const elicits = id.endsWith(ELICITS);
    const session = elicits ? id.slice(0, -ELICITS.length) : id;
    return new Connection(c, session, elicits, (await api.status(session)).seq);
  }

  async postNotice(tag: NoticeTag, id: string | number, value: Json = null): Promise<void> {
    await this.api.send(this.session, { kind: "post", tags: [tag], value: { id, value } });
  }

  /** The value of the first notice about this id since the request began. Undefined if the signal aborts first. */
  async awaitNotice(tag: NoticeTag, id: Json | undefined, signal: AbortSignal): Promise<Json | undefined> {
    for await (const { from, value } of this.api.read(this.session, { after: this.#seq, include: [tag], signal })) {
      if (from === "user" && valueAt(value, ["id"]) === id) return valueAt(value, ["value"]) ?? null;
    }
    return undefined;
  }
}
