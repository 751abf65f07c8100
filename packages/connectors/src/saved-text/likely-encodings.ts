import { createRequire } from "node:module";

/** The encodings that Excel and Notepad write: the detector's name, the WHATWG label, and a prior weight. */
type Candidates = Readonly<Record<string, readonly [label: string, prior: number]>>;

/** A table has too little prose to tell Latin code pages apart: with equal priors, the detector takes "Peña" for Polish. */
const UNICODE_AND_LATIN: Candidates = {
  "utf-8": ["utf-8", 2],
  "utf-8-sig": ["utf-8", 2],
  "utf-16": ["utf-16", 2],
  "utf-16-le": ["utf-16le", 2],
  "utf-16-be": ["utf-16be", 2],
  cp1252: ["windows-1252", 1],
  cp1250: ["windows-1250", 0.4],
  cp1254: ["windows-1254", 0.4],
  cp1257: ["windows-1257", 0.4],
};
const OTHER_SCRIPTS: Candidates = {
  cp1251: ["windows-1251", 2],
  cp1253: ["windows-1253", 2],
  cp1255: ["windows-1255", 2],
  cp1256: ["windows-1256", 2],
  cp932: ["shift_jis", 2],
  cp949: ["euc-kr", 2],
  gb18030: ["gb18030", 2],
  big5hkscs: ["big5", 2],
};
/** An encoding is ruled out when another scores this many times as much. */
const CLEAR_LEAD = 1.25;
const SAMPLE_BYTES = 2 ** 20;

/** The WHATWG labels of the encodings that these bytes may be in, likeliest first. */
export function likelyEncodings(bytes: Uint8Array): string[] {
  const { chardet } = createRequire(import.meta.url)("jschardet") as typeof import("jschardet");
  const candidates = { ...UNICODE_AND_LATIN, ...(hasNonAsciiWords(bytes) && OTHER_SCRIPTS) };
  const options = { includeEncodings: Object.keys(candidates), compatNames: false, ignoreThreshold: true };
  const ranked = chardet
    .detectAll(bytes, { ...options, maxBytes: bytes.length })
    .map(({ encoding, confidence }) => {
      const [label, prior] = candidates[encoding ?? ""] ?? ["utf-8", 1];
      // The detector does not name the byte order of a marked file, and WHATWG's "utf-16" is little-endian.
      return { label: label === "utf-16" && bytes[0] === 0xfe ? "utf-16be" : label, score: confidence * prior };
    })
    .sort((a, b) => b.score - a.score);
  return ranked.filter(({ score }) => score * CLEAR_LEAD >= (ranked[0]?.score ?? 0)).map(({ label }) => label);
}

/** Accents stand alone or in pairs, while other scripts fill whole words. Unasked, the detector takes "déjà vu" for Russian. */
function hasNonAsciiWords(bytes: Uint8Array): boolean {
  const runs =
    Buffer.from(bytes.subarray(0, SAMPLE_BYTES))
      .toString("latin1")
      .match(/\P{ASCII}+/gu) ?? [];
  return 3 * runs.filter(({ length }) => length > 2).join("").length > runs.join("").length;
}
