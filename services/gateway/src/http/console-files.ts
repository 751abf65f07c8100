import { readFile } from "node:fs/promises";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { Context } from "hono";
import { getMimeType } from "hono/utils/mime";
import { problem } from "./problems.ts";

/** Beside the bundle, or in the checkout's build where Weir runs from its source. */
const FOLDER = new URL(import.meta.url.endsWith(".ts") ? "../../../../dist/console/" : "./console/", import.meta.url);
const ASSET = /^\/assets\/\w[\w.-]*$/;

/** The page runs only its own files and talks only to this gateway, whatever a message or a chart holds. */
const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  ...["script", "style", "img", "font", "connect"].map((kind) => `${kind}-src 'self'`),
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join("; ");

interface ConsoleFile {
  readonly plain: Uint8Array<ArrayBuffer>;
  readonly gzipped: Uint8Array<ArrayBuffer>;
}

/** An asset's name holds a hash of its content, so it is read and compressed once. Only files that exist are kept. */
const assets = new Map<string, ConsoleFile>();

async function load(name: string): Promise<ConsoleFile | undefined> {
  try {
    const plain = await readFile(new URL(name, FOLDER));
    return { plain, gzipped: await promisify(gzip)(plain) };
  } catch (error) {
    if (["ENOENT", "ENAMETOOLONG"].includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw error;
  }
}

/** Answers `/` and `/assets/NAME`. The files hold no data, so they need no credential. */
export async function consoleFile(c: Context): Promise<Response> {
  const isPage = c.req.path === "/";
  const name = isPage ? "index.html" : c.req.path.slice(1);
  const file = isPage || ASSET.test(c.req.path) ? (assets.get(name) ?? (await load(name))) : undefined;
  if (!file) {
    const message = isPage ? "The console has not been built. In a checkout, run: npm start" : "There is no such file.";
    return problem({ code: "not_found", message });
  }
  if (!isPage) assets.set(name, file);
  const isGzipped = /\bgzip\b/.test(c.req.header("accept-encoding") ?? "");
  return c.body(isGzipped ? file.gzipped : file.plain, 200, {
    "content-type": getMimeType(name) ?? "application/octet-stream",
    ...(isGzipped && { "content-encoding": "gzip" }),
    vary: "accept-encoding",
    "cache-control": isPage ? "no-cache" : "public, max-age=31536000, immutable",
    "content-security-policy": CONTENT_SECURITY_POLICY,
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
  });
}
