const OPEN = "<think>";
const CLOSE = "</think>";

/** Drops the `<think>` block that opens a reasoning model's answer, wherever the chunks split its tags. */
export class ThinkFilter {
  #phase: "start" | "thinking" | "gap" | "answer" = "start";
  #held = "";

  /** The part of the text so far that is now known to be answer. */
  push(chunk: string): string {
    let text = this.#held + chunk;
    this.#held = "";
    if (this.#phase === "start") {
      const start = text.trimStart();
      if (OPEN.startsWith(start)) return this.#hold(text);
      this.#phase = start.startsWith(OPEN) ? "thinking" : "answer";
    }
    if (this.#phase === "thinking") {
      const at = text.indexOf(CLOSE);
      if (at < 0) return this.#hold(text.slice(-CLOSE.length));
      text = text.slice(at + CLOSE.length);
      this.#phase = "gap";
    }
    if (this.#phase === "gap") {
      text = text.trimStart();
      if (text) this.#phase = "answer";
    }
    return text;
  }

  /** What was held back and turned out to be no tag. */
  end(): string {
    return this.#phase === "start" && this.#held.trimStart() !== OPEN ? this.#held : "";
  }

  #hold(text: string): "" {
    this.#held = text;
    return "";
  }
}
