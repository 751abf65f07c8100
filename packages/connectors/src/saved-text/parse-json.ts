import { messageOf, quoteLongNumerals, WeirError } from "@weir/core";

export interface JsonPlace {
  /** The file, for messages. */
  readonly file: string;
  /** The line on which the text starts. */
  readonly line?: number;
}

/**
 * Parses JSON as people type it, with comments, trailing commas and single quotes. A number that a double cannot
 * hold, such as a long id, comes back as text with all its digits.
 */
export async function parseJson(text: string, { file, line = 1 }: JsonPlace): Promise<unknown> {
  const exact = quoteLongNumerals(text);
  try {
    return JSON.parse(exact);
  } catch {
    const { default: json5 } = await import("json5");
    try {
      return json5.parse(withoutFence(exact));
    } catch (cause) {
      const { lineNumber = 1, columnNumber = 1 } = cause as { lineNumber?: number; columnNumber?: number };
      const why = messageOf(cause).replace(/^JSON5: | at \d+:\d+$/g, "");
      const place = `line ${line + lineNumber - 1}, column ${columnNumber}`;
      throw new WeirError("bad_file", `${file} is not valid JSON: ${why} at ${place}.`, { cause });
    }
  }
}

/** Text copied from a chat or a web page comes inside a Markdown fence. Its lines keep their numbers. */
export function withoutFence(text: string): string {
  return /^\s*```/.test(text) ? text.replace(/```\w*/, "").replace(/```\s*$/, "") : text;
}

/** The values of JSON Lines. Blank lines and comment lines hold none, and a malformed line is named. */
export async function* parseJsonLines(
  pieces: AsyncIterable<string> | Iterable<string>,
  file: string,
): AsyncGenerator<unknown> {
  for await (const { value } of numberedJsonLines(pieces, file)) yield value;
}

/** As `parseJsonLines`, with the line that each value is on. */
export async function* numberedJsonLines(
  pieces: AsyncIterable<string> | Iterable<string>,
  file: string,
): AsyncGenerator<{ readonly line: number; readonly value: unknown }> {
  let line = 0;
  for await (const lines of splitLines(pieces)) {
    for (const text of lines) {
      line++;
      const value = text.trim().replace(/,$/, "");
      if (value !== "" && !/^(?:#|\/\/|```)/.test(value)) yield { line, value: await parseJson(value, { file, line }) };
    }
  }
}

async function* splitLines(pieces: AsyncIterable<string> | Iterable<string>): AsyncGenerator<string[]> {
  let rest = "";
  for await (const piece of pieces) {
    // A carriage return at the very end may be half of a CRLF.
    const lines = (rest + piece).split(/\r\n|\n|\r(?!$)/);
    rest = lines.pop() ?? "";
    yield lines;
  }
  yield [rest];
}
