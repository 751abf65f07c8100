/** Text from a user or from data, as Markdown that shows it letter for letter. */
export const plain = (text: string): string => text.replace(/[\\`*_[\]<>|~]/g, "\\$&");

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;
