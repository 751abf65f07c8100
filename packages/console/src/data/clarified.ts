const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** What to ask once a question back has been answered: the one choice that the reply names, or else both together. */
export function clarified(question: string, reply: string, choices: readonly string[]): string {
  const said = wordsOf(reply);
  const [named, another] = choices.filter((choice) => said.every((word) => wordsOf(choice).includes(word)));
  return named !== undefined && another === undefined ? named : `${question.trim().replace(/\?$/, "")}, ${reply}`;
}
