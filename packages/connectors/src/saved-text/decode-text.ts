import { isUtf8 } from "node:buffer";
import { WeirError } from "@weir/core";

const SNIFFED_BYTES = 4096;

/**
 * The encoding of text as people save it: UTF-16 with or without its mark, UTF-8, and otherwise Windows-1252.
 * Pass `partial` for the start of a longer file, which may end inside a character.
 */
export function detectEncoding(bytes: Uint8Array, { partial = false } = {}): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  const start = bytes.subarray(0, SNIFFED_BYTES);
  const zerosAt = (parity: number): number => start.filter((byte, at) => byte === 0 && at % 2 === parity).length;
  const [even, odd] = [zerosAt(0), zerosAt(1)];
  if (odd > start.length / 8 && odd > even * 8) return "utf-16le";
  if (even > start.length / 8 && even > odd * 8) return "utf-16be";
  const cuts = partial ? [0, 1, 2, 3] : [0];
  return cuts.some((cut) => isUtf8(bytes.subarray(0, bytes.length - cut))) ? "utf-8" : "windows-1252";
}

/** Decodes a whole file, without its byte-order mark. */
export function decodeText(bytes: Uint8Array, encoding: string = detectEncoding(bytes)): string {
  const decoder = decoderFor(encoding);
  // Outside stream mode, some Node releases read Windows-1252 as Latin-1, and so lose "€" and curly quotes.
  return withoutMark(decoder.decode(bytes, { stream: true }) + decoder.decode());
}

/** Decodes a file piece by piece. One that begins as ASCII may turn out to be Windows-1252 far from its start. */
export async function* decodeStream(chunks: AsyncIterable<Uint8Array>, encoding?: string): AsyncGenerator<string> {
  let decoder = encoding === undefined ? undefined : decoderFor(encoding);
  let first = true;
  for await (const chunk of chunks) {
    if (decoder === undefined) {
      const found = detectEncoding(chunk, { partial: true });
      if (found !== "utf-8" || chunk.some((byte) => byte > 0x7f)) decoder = decoderFor(found);
    }
    const text = decoder ? decoder.decode(chunk, { stream: true }) : decodeText(chunk, "utf-8");
    yield first ? withoutMark(text) : text;
    first = false;
  }
  if (decoder) yield decoder.decode();
}

function withoutMark(text: string): string {
  return text.replace(/^(?:\uFEFF|ï»¿)+/, "");
}

function decoderFor(encoding: string): InstanceType<typeof TextDecoder> {
  try {
    return new TextDecoder(encoding);
  } catch (cause) {
    const message = `"${encoding}" is not a known encoding. Use a name such as utf-8, windows-1250 or shift_jis.`;
    throw new WeirError("invalid_input", message, { cause });
  }
}
