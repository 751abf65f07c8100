export type Statistic = "sum" | "mean" | "min" | "max" | "count";

const wholeWords = (words: string): string => `(?<!\\p{L})(?:${words.trim().replace(/\s+/g, "|")})(?!\\p{L})`;
const named = (words: string, unspaced = "(?!)"): RegExp => new RegExp(`${wholeWords(words)}|${unspaced}`, "iu");

/** What spreadsheets and people call each statistic. A word only supports what a row's values show. */
const NAMES: Readonly<Record<Statistic, RegExp>> = {
  sum: named(
    `(?:sub|grand)?tota+l[eis]? totaux totalt sum \\p{L}*summ[ae] (?:ins)?gesamt\\p{L}* \\p{L}*ergebnis som somm?[ae]
    suma razem łącznie ogółem celkem součet spolu összesen yhteensä ialt toplam итого? всего сумма всього разом общо
    σύνολο ukupno skupaj kokku kopā viso jumlah tổng overall`,
    "合計|合计|総計|总计|總計|小計|小计|集計|汇总|합계|소계|총계|รวม|مجموع|إجمالي|סה.כ|कुल|[Σ∑]",
  ),
  mean: named(
    `averages? avg mean durchschnitt mittelwert moyenne m[eé]dia promedio gemiddelde? medel\\p{L}* g[ej]+n+[eo]m?snitt?
    keskiarvo średnia průměr átlag ortalama среднее`,
    "平均|평균|متوسط|ממוצע|^[Øø⌀]$",
  ),
  min: named("min minimum m[ií]nimo lowest минимум", "最小"),
  max: named("max maximum m[aá]ximo massimo highest максимум", "最大"),
  count: named("count anzahl nombre recuento aantal antal количество", "件数|個数|计数"),
};

/** The statistics that a row's label names. */
export function statisticsNamedBy(label: string): Statistic[] {
  return (Object.keys(NAMES) as Statistic[]).filter((statistic) => NAMES[statistic].test(label));
}
