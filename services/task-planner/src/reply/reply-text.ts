/** Markdown's images, and the HTML that can load something: a tag with attributes, or a style sheet. */
const IMAGE = /!+(?=\[)/g;
const LOADING_TAG = /<(?=[a-z][\w-]*[\s/]|style)/gi;

/** The text of one reply, sanitized so that nothing in it makes a client fetch a URL. */
export class ReplyText {
  readonly #emit: (chunk: string) => void;
  #text = "";
  /** White space is held back until more text follows it, so that a reply neither starts nor ends with any. */
  #gap = "";

  constructor(emit: (chunk: string) => void) {
    this.#emit = emit;
  }

  get text(): string {
    return this.#text;
  }

  /** Takes whole sentences: markup that is split between two calls is not seen. */
  add(sentences: string): void {
    const whole = this.#gap + sentences.replace(IMAGE, "").replace(LOADING_TAG, "&lt;");
    const chunk = this.#text === "" ? whole.trim() : whole.trimEnd();
    this.#gap = whole.slice(whole.trimEnd().length);
    if (chunk === "") return;
    this.#text += chunk;
    this.#emit(chunk);
  }

  /** What is added next starts a paragraph. */
  endParagraph(): void {
    this.#gap = "\n\n";
  }

  addParagraph(text: string): void {
    this.endParagraph();
    this.add(text);
  }
}
