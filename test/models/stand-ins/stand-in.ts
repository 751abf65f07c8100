import { createHash } from "node:crypto";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { localServer } from "../../adapters/support/local-server.ts";

export const KEY = "stand-in-key-0123456789";
export const THINKING_TOKENS = 2000;
const MIN_CACHED_TOKENS = 1024;

/** Thrown by a protocol for a request that its provider refuses. */
export class Refused extends Error {
  constructor(status, message, fields = {}) {
    super(message);
    Object.assign(this, { status, fields });
  }
}

export function refuseIf(isWrong, message, fields = {}) {
  if (isWrong) throw new Refused(400, message, fields);
}

export const tokensIn = (value) => countTokens(typeof value === "string" ? value : JSON.stringify(value ?? ""));
export const signatureOf = (text) => createHash("sha256").update(`signed ${text}`).digest("base64");
export const words = (text) => text.split(/(?<=\s)/).filter(Boolean);
export const sse = (data) => `data: ${JSON.stringify(data)}\n\n`;

/**
 * A server on loopback that speaks one provider's protocol, with a model that thinks for 2,000 tokens wherever the
 * provider's rules have it think.
 *
 * The protocol's `read` checks a request and gives { messages, tools, schema, cap, thinking, prefix }, or { count } for
 * a count of tokens. `reply` is given that, and returns a text, { value }, { calls }, { refusal }, { text, stall: "hang"
 * | "break" }, or throws `Refused`.
 */
export async function standIn(protocol, reply) {
  const seen = { asked: [], bills: [], refused: [], counts: 0, hungUp: 0 };
  const cached = new Set();
  const server = await localServer(async (request, response) => {
    try {
      const asked = { body: JSON.parse(request.body), ...protocol.read(request, JSON.parse(request.body)) };
      const input = promptTokens(asked);
      if (asked.count) {
        seen.counts++;
        return asked.count(input);
      }
      seen.asked.push(asked);
      const answer = answerOf(await reply(asked), asked, seen.asked.length);
      const prefix = asked.prefix && tokensIn(asked.prefix) >= MIN_CACHED_TOKENS ? JSON.stringify(asked.prefix) : "";
      const inCache = prefix ? Math.min(input, tokensIn(asked.prefix)) : 0;
      const isHit = cached.has(prefix);
      cached.add(prefix);
      const cache = { cacheRead: isHit ? inCache : 0, cacheWrite: !isHit && protocol.billsCacheWrites ? inCache : 0 };
      const usage = { input, ...cache, thinking: answer.thinking, written: answer.written };
      seen.bills.push({ ...usage, output: usage.thinking + usage.written });
      const { opening, closing } = protocol.write(answer, usage, asked);
      response.writeHead(200, { "content-type": protocol.contentType ?? "text/event-stream" });
      for (const chunk of opening) response.write(chunk);
      if (answer.stall === "hang") return void response.on("close", () => seen.hungUp++);
      for (const chunk of answer.stall ? [] : closing) response.write(chunk);
      response.end();
    } catch (error) {
      const refused = error instanceof Refused ? error : new Refused(418, `The stand-in failed: ${error.stack}`);
      seen.refused.push(refused.message);
      response.writeHead(refused.status, { "content-type": "application/json", ...refused.fields.headers });
      response.end(JSON.stringify(protocol.error(refused)));
    }
    return undefined;
  });
  return Object.assign(seen, server);
}

function promptTokens({ messages, tools = [], schema }) {
  const parts = [...messages.flatMap(({ content, calls = [] }) => [content, ...calls]), ...tools, schema];
  return parts.reduce((sum, part) => sum + tokensIn(part) + 3, 0);
}

/** The thinking comes first and counts against the cap, so a small cap leaves no answer. */
function answerOf(reply, { cap, thinking: wanted }, turn) {
  const given = typeof reply === "string" ? { text: reply } : reply;
  const text = given.text ?? given.refusal ?? ("value" in given ? JSON.stringify(given.value) : "");
  const calls = (given.calls ?? []).map((call, at) => ({ id: `call_${turn}_${at}`, ...call }));
  const thinking = Math.min(wanted, cap);
  const written = tokensIn(text) + calls.reduce((sum, call) => sum + tokensIn(call), 0);
  if (thinking + written > cap) return { text: "", calls: [], end: "length", thinking, written: cap - thinking };
  const end = given.refusal ? "refusal" : calls.length > 0 ? "calls" : "stop";
  return { text, calls, end, thinking, written, stall: given.stall };
}
