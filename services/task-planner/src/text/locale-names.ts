/** The names of languages and currencies, from the runtime's own locale data. */

/** Where several currencies share a name or a sign, such as "dollar", it means the first of them here. */
const COMMON_CURRENCIES = "USD EUR GBP JPY CHF CNY INR CAD AUD SEK NOK DKK PLN BRL MXN KRW".split(" ");

let languageCodes: Map<string, string> | undefined;
let currencyCodes: Map<string, string> | undefined;

/** The ISO 639-1 code of a language's English name. */
export function languageCode(name: string): string | undefined {
  if (!languageCodes) {
    const names = new Intl.DisplayNames(["en"], { type: "language", fallback: "none" });
    const letters = [..."abcdefghijklmnopqrstuvwxyz"];
    const codes = Intl.DateTimeFormat.supportedLocalesOf(letters.flatMap((a) => letters.map((b) => a + b)));
    languageCodes = new Map(codes.map((code) => [names.of(code)?.toLowerCase() ?? code, code]));
  }
  return languageCodes.get(name.toLowerCase());
}

/** The ISO 4217 code of a common currency, from that code, its sign or its name: "gbp", "£", "pounds", "Swiss francs". */
export function currencyCode(name: string): string | undefined {
  if (!currencyCodes) {
    const names = new Intl.DisplayNames(["en"], { type: "currency" });
    const spellings = COMMON_CURRENCIES.flatMap((code) => {
      const full = names.of(code)?.toLowerCase() ?? code;
      const short = full.split(" ").at(-1) as string;
      const sign = (0).toLocaleString("en", { style: "currency", currency: code }).replace(/[\d.\s]/g, "");
      // "Real" and "won" are everyday words.
      const nouns = ["real", "won"].includes(short) ? [full] : [full, short];
      return [code.toLowerCase(), sign, ...nouns, ...nouns.map((noun) => `${noun}s`)].map((it) => [it, code] as const);
    });
    currencyCodes = new Map(spellings.toReversed());
  }
  return currencyCodes.get(name.toLowerCase());
}
