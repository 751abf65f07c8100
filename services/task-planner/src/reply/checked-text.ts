/**
 * Matches a sentence's end: a line break, or end punctuation before a space. A period after a short number is skipped,
 * since it may mark an ordinal: "3. Mai".
 */
const SENTENCE_END = /\n|(?:(?<!(?:^|[^\d.,])\d\d?)\.|[!?])[ \t]|[。！？]/;

export interface Withheld {
  readonly sentence: string;
  /** The sentence's claims that no result supports. */
  readonly unknown: readonly string[];
}

/**
 * Passes on a model's text one sentence at a time, after checking each. The result does not depend on how the text was
 * chunked.
 */
export class CheckedText {
  readonly withheld: Withheld[] = [];
  shown = "";
  readonly #unknownIn: (sentence: string) => string[];
  readonly #show: (sentence: string) => void;
  readonly #afterFault: "stop" | "continue";
  #unfinished = "";

  /** With "stop", nothing after a withheld sentence is shown, so that the model can continue the text from there. */
  constructor(
    unknownIn: (sentence: string) => string[],
    show: (sentence: string) => void,
    afterFault: "stop" | "continue",
  ) {
    this.#unknownIn = unknownIn;
    this.#show = show;
    this.#afterFault = afterFault;
  }

  write(chunk: string): void {
    this.#unfinished += chunk;
    for (let end = SENTENCE_END.exec(this.#unfinished); end; end = SENTENCE_END.exec(this.#unfinished)) {
      const length = end.index + end[0].length;
      this.#check(this.#unfinished.slice(0, length));
      this.#unfinished = this.#unfinished.slice(length);
    }
  }

  end(): void {
    if (this.#unfinished !== "") this.#check(this.#unfinished);
    this.#unfinished = "";
  }

  #check(sentence: string): void {
    const unknown = this.#unknownIn(sentence);
    if (unknown.length > 0) this.withheld.push({ sentence, unknown });
    else if (this.withheld.length === 0 || this.#afterFault === "continue") {
      this.shown += sentence;
      this.#show(sentence);
    }
  }
}
