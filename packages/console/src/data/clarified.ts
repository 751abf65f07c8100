const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/**
 * The question to ask after the user has answered a request for clarification: the one choice that the reply names, or
 * else the question with the reply appended.
 */
export function clarified(question: string, reply: string, choices: readonly string[]): string {
  const said = wordsOf(reply);
  const [named, another] = choices.filter((choice) => said.every((word) => wordsOf(choice).includes(word)));
  return named !== undefined && another === undefined ? named : `${question.trim().replace(/\?$/, "")}, ${reply}`;
}
