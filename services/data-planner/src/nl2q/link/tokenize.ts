export interface Token {
  readonly kind: "word" | "number" | "date" | "quoted" | "mark";
  /** In lower case; but a quotation is as it was typed, without its quotes. */
  readonly text: string;
  /** In capitals amid lower case, as "US" or the grade "A": a name, whatever word it spells. */
  readonly capitals?: boolean;
  /** Where it stands in the question. */
  readonly from: number;
  readonly to: number;
}

const PATTERN = new RegExp(
  [
    /["“](?<double>[^"“”]+)["”]/,
    /(?<![\p{L}\p{N}])['‘`]{1,2}(?<single>\S.*?)['’]{1,2}(?![\p{L}\p{N}])/u,
    /(?<date>\d{4}-\d\d-\d\d)(?![\p{L}\p{N}])/u,
    /(?<number>(?:(?<![\p{L}\p{N}])-)?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?)(?![\p{L}\p{N}])/u,
    /(?<word>\p{L}+(?=n['’]t\b)|n['’]t\b|['’]s\b|[\p{L}\p{M}\p{N}]+)/u,
    // An underscore, an inner hyphen and the apostrophe of a plural only part words.
    /(?<gap>_|(?<=[\p{L}\p{N}])[-'’])/u,
    /[<>!]=|\S/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "giu",
);

export function tokenize(question: string): Token[] {
  return [...question.matchAll(PATTERN)].flatMap((match): Token[] => {
    const { double, single, date, number, word, gap } = match.groups ?? {};
    const place = { from: match.index, to: match.index + match[0].length };
    const quoted = double ?? single;
    if (gap !== undefined) return [];
    if (quoted !== undefined) return [{ kind: "quoted", text: quoted.trim(), ...place }];
    if (date !== undefined) return [{ kind: "date", text: date, ...place }];
    if (number !== undefined) return [{ kind: "number", text: number.replaceAll(",", ""), ...place }];
    if (word === undefined) return [{ kind: "mark", text: match[0], ...place }];
    const capitals = /^\p{Lu}+$/u.test(word) && word !== "I" && /\p{Ll}[^.?!]*$/u.test(question.slice(0, place.from));
    return [{ kind: "word", text: word.toLowerCase().replace("’", "'").replace("n't", "not"), capitals, ...place }];
  });
}
