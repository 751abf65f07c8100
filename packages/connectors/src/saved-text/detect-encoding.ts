import { createRequire } from "node:module";

export const WESTERN = "windows-1252";
/** The code pages that Excel and Notepad write: `jschardet`'s name for each, and its WHATWG label. */
const CODE_PAGES: Readonly<Record<string, string>> = {
  ...Object.fromEntries([1250, 1251, 1252, 1253, 1254, 1255, 1256, 1257].map((n) => [`cp${n}`, `windows-${n}`])),
  cp932: "shift_jis",
  cp949: "euc-kr",
  gb18030: "gb18030",
  big5hkscs: "big5",
};
/** Code pages that score at least this share of the best one's confidence count as tied with it. */
const TIE = 0.9;

/**
 * The WHATWG label of the encoding that `bytes` are in, or the likely code pages if that is unclear. `chardet` names
 * the encoding. It takes many Central European tables for Western ones, so `jschardet` must confirm a code page.
 */
export function detectEncoding(bytes: Uint8Array): string | string[] {
  const isUtf8 = textIn(bytes, "utf-8") !== undefined;
  if (isUtf8 && !bytes.includes(0)) return "utf-8";
  const load = createRequire(import.meta.url);
  const named = (load("chardet") as typeof import("chardet")).detect(bytes) ?? "";
  if (named.startsWith("UTF-16")) return named.toLowerCase();
  if (isUtf8) return "utf-8";
  const options = { includeEncodings: Object.keys(CODE_PAGES), compatNames: false, ignoreThreshold: true };
  const ranked = (load("jschardet") as typeof import("jschardet")).chardet.detectAll(bytes, options);
  const tied = ranked.filter(({ confidence }) => confidence >= TIE * (ranked[0]?.confidence ?? 0));
  const likely = tied.flatMap(({ encoding }) => CODE_PAGES[encoding ?? ""] ?? []);
  const text = textIn(bytes, named);
  const fits = (label: string): boolean => text !== undefined && textIn(bytes, label) === text;
  // A tie never decides against Windows-1252, which is by far the commonest.
  if (fits(WESTERN)) return likely.some(fits) ? WESTERN : likely;
  return (likely.includes(WESTERN) ? undefined : likely.find(fits)) ?? likely;
}

/** Undefined if a byte is not valid in the encoding. The bytes may end in the middle of a character. */
function textIn(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes, { stream: true });
  } catch {
    return undefined;
  }
}
