import { type Agent, type Context, defineAgent } from "@weir/agent";
import { clip, inParallel } from "@weir/core";
import { z } from "zod";
import { checkLimits } from "../definition-checks.ts";
import type { AgentOptions } from "../member.ts";
import { promptOf } from "./prompted.ts";
import { similarity, weigherOver } from "./word-weights.ts";

const MAX_TEXT_CHARS = 20_000_000;
const MAX_SENTENCE_CHARS = 1_000;
/** A sentence this similar to one already chosen is skipped as a repeat. */
const REPEAT_SIMILARITY = 0.7;
const PIECES_AT_ONCE = 4;
/** A model's summary of a piece is cut to this share of a piece, so every round shortens the text. */
const PIECE_SHARE = 4;

const SENTENCE_END = /(?<=[.!?…]["'”’)]?)\s+(?!\p{Ll})|(?<=[。！？])|\n\s*\n|\n(?=\s*[-*•] )/u;

export interface SummarizerOptions extends Partial<AgentOptions> {
  /** 3 by default. */
  readonly sentences?: number;
  readonly instructions?: string;
  /** A model reads a longer text in pieces of this size, and then their summaries. 12,000 by default. */
  readonly pieceChars?: number;
}

/** Gives the `summary` of a `text`. With no chat model, that is its most central sentences, word for word. */
export function summarizer(definition: SummarizerOptions = {}): Agent {
  const { name = "summarizer", sentences = 3, instructions, pieceChars = 12_000, ...options } = definition;
  checkLimits(name, { sentences });
  checkLimits(name, { pieceChars }, 500);

  async function summarize(ctx: Context, text: string): Promise<string> {
    if (text.length <= pieceChars) {
      const addition = `Write at most ${sentences} sentences of plain text, and only what the text says.`;
      return (await ctx.model.chat({ messages: promptOf(ctx, addition, { text }), temperature: 0 })).text.trim();
    }
    const parts = await inParallel(piecesOf(text, pieceChars), PIECES_AT_ONCE, (piece) => summarize(ctx, piece));
    return summarize(ctx, parts.map((part) => clip(part, Math.floor(pieceChars / PIECE_SHARE))).join("\n\n"));
  }

  return defineAgent({
    description: "Summarizes a text",
    ...options,
    name,
    properties: { instructions: instructions ?? "Summarize the text.", ...options.properties },
    inputs: { text: z.string().max(MAX_TEXT_CHARS) },
    outputs: { summary: z.string() },
    async process({ text }, ctx) {
      const isExtract = ctx.model.names.length === 0 || text.trim() === "";
      return { summary: isExtract ? extractOf(text, sentences) : await summarize(ctx, text) };
    },
  });
}

/** Cuts after a line or a sentence, or else a word, wherever the second half of a piece has one. */
function piecesOf(text: string, maxChars: number): string[] {
  const pieces: string[] = [];
  for (let from = 0; from < text.length; ) {
    const most = text.slice(from, from + maxChars);
    const end = ["\n", ". ", " "].map((mark) => most.lastIndexOf(mark) + 1).find((at) => at > maxChars / 2);
    const piece = from + maxChars >= text.length ? most : most.slice(0, end);
    pieces.push(piece);
    from += piece.length;
  }
  return pieces;
}

export function sentencesOf(text: string): string[] {
  return text.split(SENTENCE_END).flatMap((sentence) => sentence.replace(/\s+/g, " ").trim() || []);
}

/** The sentences that are most like the others, without repeats, in the order in which they were written. */
function extractOf(text: string, count: number): string {
  const sentences = sentencesOf(text);
  const weigh = weigherOver(sentences);
  const whole = new Map<string, number>();
  for (const sentence of sentences)
    for (const [stem, weight] of weigh(sentence)) whole.set(stem, (whole.get(stem) ?? 0) + weight);
  // A sentence's score is the sum of its similarities to all sentences.
  const ranked = sentences
    .map((sentence, at) => ({ sentence, at, score: Number(similarity(weigh(sentence), whole).toFixed(9)) }))
    .sort((a, b) => b.score - a.score);
  const chosen: { sentence: string; at: number; words: ReturnType<typeof weigh> }[] = [];
  for (const { sentence, at } of ranked) {
    if (chosen.length === count) break;
    const words = weigh(sentence);
    if (chosen.every((other) => similarity(words, other.words) < REPEAT_SIMILARITY))
      chosen.push({ sentence, at, words });
  }
  return chosen
    .sort((a, b) => a.at - b.at)
    .map(({ sentence }) => clip(sentence, MAX_SENTENCE_CHARS))
    .join(" ");
}
