import { WeirError } from "@weir/core";

/** The value, if a header can carry it as one value. The error does not quote it. */
export function checkedHeader(name: string, value: string): string {
  if (/^[\t\x20-\x7e\x80-\xff]*$/.test(value)) return value;
  const why = "holds a line break, a control character or a letter outside Latin-1, which HTTP cannot carry there";
  throw new WeirError("invalid_input", `The value of the header ${name} ${why}. Take it out, or encode the value.`);
}
