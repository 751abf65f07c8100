import { isAscii } from "node:buffer";
import { TextDecoder } from "node:util";
import { WeirError } from "@weir/core";
import { detectEncoding, WESTERN } from "./detect-encoding.ts";

const MEND = "Save it as UTF-8, or give --encoding (files.encoding).";
const LINE_ENDS = Buffer.from("\r\n");

export interface Decoding {
  /** Names the file in messages. */
  readonly file: string;
  /** Detected unless given. */
  readonly encoding?: string;
  /** Told which code page was chosen for a file that is not Unicode. */
  onNote?(note: string): void;
}

/** Decodes a whole file. It throws `bad_file` where the encoding is unclear, or a byte is not valid in it. */
export function decodeText(bytes: Uint8Array, decoding: Decoding): string {
  return fileDecoder(decoding)(bytes, true);
}

/** As `decodeText`, piece by piece. */
export async function* decodeStream(chunks: AsyncIterable<Uint8Array>, decoding: Decoding): AsyncGenerator<string> {
  const decode = fileDecoder(decoding);
  let previous: Uint8Array | undefined;
  for await (const chunk of chunks) {
    if (previous) yield decode(previous, false);
    previous = chunk;
  }
  if (previous) yield decode(previous, true);
}

/** For text that nobody can save again, such as an API's response. A byte that is not valid becomes U+FFFD. */
export function decodeLeniently(bytes: Uint8Array, encoding?: string): string {
  const found = encoding ?? detectEncoding(Buffer.concat([bytes, LINE_ENDS]));
  const decoder = decoderFor(typeof found === "string" ? found : WESTERN, false);
  // Outside stream mode, some Node releases read Windows-1252 as Latin-1, and so lose "€" and curly quotes.
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}

/** The first chunk that is not ASCII settles the encoding. */
function fileDecoder(decoding: Decoding): (chunk: Uint8Array, isLast: boolean) => string {
  let decoder = decoding.encoding === undefined ? undefined : decoderFor(decoding.encoding, true);
  return (chunk, isLast) => {
    if (!decoder && isPlainAscii(chunk)) return new TextDecoder().decode(chunk);
    // The detector allows for input that was cut short, and would take a final "é" for half a UTF-8 character.
    decoder ??= decoderFor(chooseEncoding(isLast ? Buffer.concat([chunk, LINE_ENDS]) : chunk, decoding), true);
    try {
      return withoutBom(decoder.decode(chunk, { stream: true })) + (isLast ? decoder.decode() : "");
    } catch (cause) {
      const why = `${decoding.file} holds bytes that are not ${decoder.encoding}: it is cut short, or in another encoding.`;
      throw new WeirError("bad_file", `${why} ${MEND}`, { cause });
    }
  };
}

function chooseEncoding(bytes: Uint8Array, { file, onNote }: Decoding): string {
  const found = detectEncoding(bytes);
  if (typeof found === "string") {
    if (!found.startsWith("utf")) onNote?.(`${file} is not Unicode, and was read as ${found}.`);
    return found;
  }
  if (found.length === 0) throw new WeirError("bad_file", `${file} is not a text file. Save a table as CSV or xlsx.`);
  const cause = `${file} is not Unicode, and its encoding is unclear: it may be ${found.join(" or ")}.`;
  throw new WeirError("bad_file", `${cause} ${MEND}`);
}

/** UTF-16 without a byte-order mark can consist of ASCII bytes too, half of them zero. */
const isPlainAscii = (bytes: Uint8Array): boolean => isAscii(bytes) && !bytes.includes(0);

/** `TextDecoder` drops one mark. A file that passed through a second program can have another, even a garbled one. */
const withoutBom = (text: string): string => text.replace(/^(?:\uFEFF|ï»¿)+/, "");

function decoderFor(encoding: string, fatal: boolean): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal });
  } catch (cause) {
    const message = `"${encoding}" is not a known encoding. Use a name such as utf-8, windows-1250 or shift_jis.`;
    throw new WeirError("invalid_input", message, { cause });
  }
}
