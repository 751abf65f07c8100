import { isAscii } from "node:buffer";
import { createRequire } from "node:module";
import { WeirError } from "@weir/core";

/**
 * The detector's name for each candidate, and its WHATWG label. Windows' other one-byte code pages are left out: a table
 * has too little prose to tell them from 1252, and the detector then takes "Peña" for Czech and "Café" for Greek.
 */
const ENCODINGS: Readonly<Record<string, string>> = {
  "utf-8": "utf-8",
  "utf-16-le": "utf-16le",
  "utf-16-be": "utf-16be",
  cp1251: "windows-1251",
  cp1252: "windows-1252",
  cp932: "shift_jis",
  cp949: "euc-kr",
  gb18030: "gb18030",
  big5hkscs: "big5",
};

/** The WHATWG label of the encoding that these bytes are in. Undefined for plain ASCII, which shows none. */
export function detectEncoding(bytes: Uint8Array): string | undefined {
  if (isAscii(bytes) && !bytes.includes(0)) return undefined;
  const { chardet } = createRequire(import.meta.url)("jschardet") as typeof import("jschardet");
  const options = { includeEncodings: Object.keys(ENCODINGS), compatNames: false, maxBytes: bytes.length };
  return ENCODINGS[chardet.detect(bytes, options).encoding ?? "utf-8"];
}

/** Decodes a whole file, without its byte-order mark. */
export function decodeText(bytes: Uint8Array, encoding: string | undefined = detectEncoding(bytes)): string {
  const decoder = decoderFor(encoding);
  // Outside stream mode, some Node releases read Windows-1252 as Latin-1, and so lose "€" and curly quotes.
  return withoutMark(decoder.decode(bytes, { stream: true }) + decoder.decode());
}

export interface Decoding {
  /** Detected unless given. */
  readonly encoding?: string;
  onDetected?(encoding: string): void;
}

/** Decodes a file piece by piece. The first piece that is not plain ASCII shows the encoding. */
export async function* decodeStream(
  chunks: AsyncIterable<Uint8Array>,
  { encoding, onDetected }: Decoding = {},
): AsyncGenerator<string> {
  let decoder = encoding === undefined ? undefined : decoderFor(encoding);
  let first = true;
  for await (const chunk of chunks) {
    const detected = decoder ? undefined : detectEncoding(chunk);
    if (detected) {
      decoder = decoderFor(detected);
      onDetected?.(detected);
    }
    const text = decoder ? decoder.decode(chunk, { stream: true }) : decodeText(chunk, "utf-8");
    yield first ? withoutMark(text) : text;
    first = false;
  }
  if (decoder) yield decoder.decode();
}

/** What to tell the user about a detected encoding. */
export function encodingNotes(file: string, encoding: string | undefined): string[] {
  if (encoding === undefined || encoding === "utf-8") return [];
  return [`${file} was read as ${encoding}. If its letters look wrong, give --encoding (files.encoding).`];
}

function withoutMark(text: string): string {
  return text.replace(/^(?:\uFEFF|ï»¿)+/, "");
}

function decoderFor(encoding: string | undefined): InstanceType<typeof TextDecoder> {
  try {
    return new TextDecoder(encoding);
  } catch (cause) {
    const message = `"${encoding}" is not a known encoding. Use a name such as utf-8, windows-1250 or shift_jis.`;
    throw new WeirError("invalid_input", message, { cause });
  }
}
