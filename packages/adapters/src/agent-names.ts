import { isServiceAddress } from "@weir/core";

const MAX_PREFIX_LENGTH = 40;
const MAX_NAME_LENGTH = 150;
const MAX_DESCRIPTION_LENGTH = 4000;

/** "Swagger Petstore" as "swagger-petstore". */
export function slug(title: string): string {
  const words =
    title
      .normalize("NFKC")
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const text = words.join("-").slice(0, MAX_PREFIX_LENGTH);
  return isServiceAddress(`${text}.`) || isServiceAddress(text) ? `${text}-api` : text;
}

/** The prefix keeps the agents of one server from replacing another's. */
export function agentName(prefix: string, name: string): string {
  const plain = name
    .normalize("NFKC")
    .replace(/[^\p{L}\p{M}\p{N}_.-]+/gu, "_")
    .replace(/^_|_$/g, "");
  return [prefix, plain.slice(0, MAX_NAME_LENGTH)].filter(Boolean).join(".");
}

/** The distinct texts as paragraphs. */
export function describe(...texts: readonly (string | undefined)[]): string {
  const distinct = new Set(texts.map((text) => text?.trim()).filter(Boolean));
  return [...distinct].join("\n\n").slice(0, MAX_DESCRIPTION_LENGTH);
}
