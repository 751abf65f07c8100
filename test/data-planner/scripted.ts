import { scriptedModel } from "@weir/models";

const PRICE = { inputPerMillionUsd: 1, outputPerMillionUsd: 4 };

/** The numbered rows of a prompt, without their numbers. */
export const rowsIn = ({ messages }) => [...messages.at(-1).content.matchAll(/^\d+\. (.*)$/gm)].map(([, row]) => row);

/** A model that answers a batch row by row, and any other request through `otherwise`. */
export function rowModel(answer, otherwise = () => new Error("This test expects no other request.")) {
  return scriptedModel({
    price: PRICE,
    replies(request) {
      if (!request.schema?.properties[1]) return otherwise(request);
      return { value: Object.fromEntries(rowsIn(request).map((row, at) => [at + 1, answer(row, request)])) };
    },
  });
}
