/** About the 256 tokens that a small embedding model reads. */
export const MAX_CHUNK_CHARACTERS = 1000;

/** Where to cut, best first: between paragraphs, after a sentence, at a line's end, between words. */
const BREAKS = [/\n\n/g, /[.!?]\s|[。！？]/g, /\n/g, /\s/g];

/** Cuts a text into passages at the largest break that keeps each short enough. Only white space is lost. */
export function chunkText(text: string): string[] {
  const chunks: string[] = [];
  let rest = text.replace(/[^\S\n]*\n\s*\n/g, "\n\n").trim();
  while (rest.length > MAX_CHUNK_CHARACTERS) {
    const window = rest.slice(0, MAX_CHUNK_CHARACTERS);
    const ends = BREAKS.map((pattern) => [...window.matchAll(pattern)].at(-1)).map((found) =>
      found ? found.index + found[0].length : 0,
    );
    const splitsCharacter = /[\uD800-\uDBFF]$/.test(window);
    const cut = ends.find((end) => end > MAX_CHUNK_CHARACTERS / 3) ?? MAX_CHUNK_CHARACTERS - Number(splitsCharacter);
    chunks.push(rest.slice(0, cut).trim());
    rest = rest.slice(cut).trimStart();
  }
  return rest === "" ? chunks : [...chunks, rest];
}
