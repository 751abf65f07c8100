import { config } from "zod";

// zod would otherwise probe for `eval`, which the page's content security policy reports as a violation.
config({ jitless: true });

// The client uses `randomUUID` for command ids, but browsers omit it on plain HTTP pages other than localhost.
crypto.randomUUID ??= () => {
  const [a, b, c, d, e] = Array.from(crypto.getRandomValues(new Uint32Array(5)), (part) => part.toString(16));
  return `${a}-${b}-${c}-${d}-${e}`;
};
