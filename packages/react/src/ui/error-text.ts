import { isLost } from "@weir/client";
import { isJsonObject, messageOf } from "@weir/core";

const FOR_A_TERMINAL = /\bweir [a-z]+|\s--[a-z]|\bWEIR_[A-Z]/;

/** An error for someone in a browser: its cause, without the advice that is for a terminal. */
export function errorText(error: unknown): string {
  if (isLost(error)) return "Weir cannot be reached just now.";
  const message = isJsonObject(error) && error.message ? String(error.message) : messageOf(error);
  const [cause, ...advice] = message.replace(/,? or (?:pass|use|give) --[\w-]+/g, "").split(/(?<=[.?!]) (?=[A-Z])/);
  return [cause, ...advice.filter((sentence) => !FOR_A_TERMINAL.test(sentence))].join(" ");
}
