import { lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { Fragment, type ReactNode } from "react";
import { Grid } from "../ui/grid.tsx";

/** Longer text is shown as it is, since parsing it would stall the page. */
const MAX_MARKDOWN_LENGTH = 100_000;
const SAFE_LINK = /^(?:https?:\/\/|mailto:)/i;
const ENTITIES: Readonly<Record<string, string>> = {
  amp: "&",
  lt: "<",
  gt: ">",
  quot: '"',
  "#39": "'",
  nbsp: "\u00a0",
};

const decoded = (text: string): string =>
  text.replace(/&(amp|lt|gt|quot|#39|nbsp);/g, (_, name) => ENTITIES[name] ?? "");

/** Text that was lined up with spaces for a terminal keeps its columns only in a fixed-width font. */
const isInColumns = (text: string): boolean =>
  text.split("\n").filter((line) => /\S {2,}\S.* {2,}\S/.test(line.slice(0, 500))).length > 1;

/** Markdown's tokens become React's elements, and never HTML. So a tag stays text, and an image is only a link. */
export function Markdown({ text }: { readonly text: string }): ReactNode {
  return <div className="prose">{text.length > MAX_MARKDOWN_LENGTH ? <p>{text}</p> : all(lexer(text))}</div>;
}

function all(tokens: readonly Token[] = []): ReactNode {
  return tokens.map((token, at) => <Fragment key={at}>{one(token as MarkedToken)}</Fragment>);
}

function one(token: MarkedToken): ReactNode {
  switch (token.type) {
    case "space":
    case "def":
      return null;
    case "paragraph":
      return isInColumns(token.raw) ? (
        <pre className="columns" tabIndex={0}>
          {token.raw.trimEnd()}
        </pre>
      ) : (
        <p>{all(token.tokens)}</p>
      );
    case "heading":
      return token.depth <= 2 ? <h2>{all(token.tokens)}</h2> : <h3>{all(token.tokens)}</h3>;
    case "text":
      return token.tokens ? all(token.tokens) : decoded(token.text);
    case "escape":
      return token.text;
    case "strong":
      return <strong>{all(token.tokens)}</strong>;
    case "em":
      return <em>{all(token.tokens)}</em>;
    case "del":
      return <del>{all(token.tokens)}</del>;
    case "codespan":
      return <code>{token.text}</code>;
    case "code":
      return <pre>{token.text}</pre>;
    case "blockquote":
      return <blockquote>{all(token.tokens)}</blockquote>;
    case "br":
      return <br />;
    case "hr":
      return <hr />;
    case "checkbox":
      return token.checked ? "☑ " : "☐ ";
    case "list":
      return list(token);
    case "table":
      return table(token);
    case "link":
      return link(token.href, all(token.tokens));
    case "image":
      return link(token.href, `Image: ${token.text || token.href}`);
    case "html":
      return token.block ? <p>{token.raw.trimEnd()}</p> : token.raw;
    default:
      return token.raw;
  }
}

function link(address: string, content: ReactNode): ReactNode {
  if (!SAFE_LINK.test(address)) return content;
  return (
    <a href={address} title={address} target="_blank" rel="noreferrer">
      {content}
    </a>
  );
}

function list({ ordered, start, items }: Tokens.List): ReactNode {
  const lines = items.map((item, at) => <li key={at}>{all(item.tokens)}</li>);
  return ordered ? <ol start={start || 1}>{lines}</ol> : <ul>{lines}</ul>;
}

function table({ header, rows }: Tokens.Table): ReactNode {
  const columns = header.map(({ text, tokens, align }, at) => ({
    name: text,
    heading: all(tokens),
    isFigure: align === "right",
    cell: (row: Tokens.TableCell[]) => all(row[at]?.tokens),
  }));
  return <Grid label="Table" columns={columns} rows={rows} />;
}
