import { type Amount, amountsOf, type Cells, isDate, isLabel } from "./cell-values.ts";
import { type Statistic, statisticsNamedBy } from "./summary-words.ts";

/** Three levels of subtotals, and the whole table. */
const LEVELS = 4;
/** The score from `#evidence` at which a row counts as a summary without a word such as "total". */
const ENOUGH_EVIDENCE = 4;
/** How far a total of unrounded values may be from the sum of the rounded ones that the file shows. */
const MAX_ROUNDING_SHARE = 0.002;
const STATISTICS: readonly Statistic[] = ["sum", "mean", "min", "max", "count"];

export type Verdict = "data" | "summary" | "doubtful";

/** A row's cells, with the amount in each under either decimal mark. */
interface Row {
  readonly cells: Cells;
  readonly amounts: readonly (readonly Amount[] | undefined)[];
}

/** The statistics of one column's numbers. */
class ColumnStatistics implements Record<Statistic, number> {
  sum = 0;
  count = 0;
  nonZero = 0;
  min = Number.POSITIVE_INFINITY;
  max = Number.NEGATIVE_INFINITY;

  get mean(): number {
    return this.sum / this.count;
  }

  add(value: number): void {
    this.sum += value;
    this.count++;
    if (value !== 0) this.nonZero++;
    if (value < this.min) this.min = value;
    if (value > this.max) this.max = value;
  }
}

/** The rows since the last subtotal of some level: for each column, a tally under either decimal mark. */
type Run = (readonly [ColumnStatistics, ColumnStatistics] | undefined)[];

/** A cell that is a statistic of its column. */
interface Match {
  readonly amount: Amount;
  readonly tally: ColumnStatistics;
}

const parse = (cells: Cells): Row => ({ cells, amounts: cells.map(amountsOf) });
const labelsOf = ({ cells }: Row): string[] => cells.filter(isLabel);
const wordsOf = (row: Row): string[] => labelsOf(row).flatMap((label) => label.toLowerCase().split(/\s+/));

/**
 * Tells total, subtotal and average rows from data, in one pass and constant memory. A row is a summary when its numbers
 * are a statistic of the rows above, and that is no coincidence: a word names the statistic, or the row's shape and the
 * number of matching digits leave no doubt. So a company called Total stays, and a total in any language goes.
 */
export class SummaryFinder {
  readonly #runs: Run[] = Array.from({ length: LEVELS }, () => []);
  /** By column, how many rows of data fill it, and how many with a number or a date. */
  readonly #columns: { filled: number; values: number }[] = [];
  /** Words seen only in this table's summary rows. They identify its later ones. */
  readonly #ownWords = new Set<string>();
  #hasOddSummaries = false;
  #rows = 0;
  #first: Row | undefined;
  #lastData: Row | undefined;
  /** The run that the row before summed up, if it was a summary. */
  #closed: Run | undefined;

  /** Takes the rows in order. Near the table's end, `rest` is all the rows that follow this one. */
  judge(cells: Cells, rest?: readonly Cells[]): Verdict {
    const row = parse(cells);
    if (this.#closed && this.#continuesSummary(row, this.#closed, rest)) return "summary";
    const verdicts = this.#runs.map((run) => this.#verdict(row, run, rest?.map(parse)));
    const level = verdicts.indexOf("summary");
    if (level === -1) {
      this.#add(row);
      return verdicts.includes("doubtful") ? "doubtful" : "data";
    }
    this.#closed = this.#runs[level];
    this.#hasOddSummaries ||= this.#anomalyScore(row) > 0;
    for (let lower = 0; lower <= level && lower < LEVELS - 1; lower++) this.#runs[lower] = [];
    const aboveWords = this.#lastData ? wordsOf(this.#lastData) : [];
    for (const word of wordsOf(row)) if (!aboveWords.includes(word)) this.#ownWords.add(word);
    return "summary";
  }

  /** Whether the first row was the total of all the others. Ask once every row has been judged. */
  get startsWithTotal(): boolean {
    const first = this.#first;
    if (first === undefined || this.#rows < 3) return false;
    const others = (this.#runs.at(-1) ?? []).map((tallies, at) =>
      tallies?.map((tally, mark) =>
        Object.assign(new ColumnStatistics(), tally, { sum: tally.sum - (first.amounts[at]?.[mark]?.value ?? 0) }),
      ),
    ) as Run;
    const isNamed = this.#named(first).includes("sum") || labelsOf(first).length === 0;
    const matches = matchesOf(first, others, ["sum"], isNamed);
    const needed = labelsOf(first).length > 0 && isNamed ? 1 : ENOUGH_EVIDENCE;
    return digitsOf(matches) >= needed && 2 * matches.length > valuesIn(first);
  }

  #verdict(row: Row, run: Run, rest: readonly Row[] | undefined): Verdict {
    const isLast = rest?.every((next) => valuesIn(next) === 0 || matchesOf(next, run, STATISTICS).length > 0) ?? false;
    // Most rows end here, before any word is looked up.
    if (!isLast && matchesOf(row, run, ["sum", "mean"], true).length === 0) return "data";
    const named = this.#named(row);
    const anomalyScore = this.#anomalyScore(row);
    const standsOut = anomalyScore > 0 || isLast || this.#ownWords.size > 0;
    const byName = matchesOf(row, run, named, true).filter(({ tally }) => tally.count > 1 || standsOut);
    // A row of data often equals the mean, minimum or maximum by chance, so those need more evidence than a sum.
    const isFirm = named.includes("sum") || anomalyScore > 0 || (isLast && named.includes("mean"));
    if (isFirm && byName.length > 0 && (anomalyScore > 0 || 2 * byName.length >= valuesIn(row))) return "summary";
    if (isLast && named.length > 0 && anomalyScore > 2) return "summary";
    const evidence = this.#evidence(row, run, isLast, anomalyScore);
    if (evidence >= ENOUGH_EVIDENCE) return "summary";
    return isLast && (evidence === ENOUGH_EVIDENCE - 1 || (named.includes("sum") && anomalyScore > 0))
      ? "doubtful"
      : "data";
  }

  /** Scores how unlikely it is that a row matches by chance. Each point is a factor of several times. */
  #evidence(row: Row, run: Run, isLast: boolean, anomalyScore: number): number {
    const isAtFoot = isLast && anomalyScore > 2;
    // Among gains and losses, the sum so far comes close to single values again and again.
    const exceedsParts = ({ tally }: Match): boolean => Math.abs(tally.sum) > Math.max(tally.max, -tally.min);
    const matches = isAtFoot
      ? matchesOf(row, run, ["sum", "mean"]).filter(({ tally }) => tally.min < tally.max || tally.sum > tally.max)
      : matchesOf(row, run, ["sum"]).filter(exceedsParts);
    if (matches.length === 0) return 0;
    const misfits = valuesIn(row) - matchesOf(row, run, ["sum", "mean"]).length;
    if (anomalyScore === 0 && (misfits > 0 || labelsOf(row).length !== 1)) return 0;
    const parts = Math.min(3, Math.max(...matches.map(({ tally }) => tally.nonZero)) - 2);
    // One of three prices is often the sum of the other two, as with 9.99, 19.98 and 29.97.
    if (anomalyScore === 0 && parts < 1 && !(isLast && digitsOf(matches) > ENOUGH_EVIDENCE)) return 0;
    const echoesGroup = anomalyScore > 0 && labelsOf(row).some((label) => this.#lastData?.cells.some(isPartOf(label)));
    const position = isLast ? Number(parts > 0) : -Number(anomalyScore === 0);
    return digitsOf(matches) + parts + anomalyScore + position + Number(echoesGroup) - 2 * misfits;
  }

  /** An average or a count below a total, or the tax and the amount due below an invoice's subtotal. */
  #continuesSummary(row: Row, run: Run, rest: readonly Cells[] | undefined): boolean {
    if (valuesIn(row) === 0) return false;
    const isStatistic = (one: Row): boolean => matchesOf(one, run, STATISTICS).length === valuesIn(one);
    // Where summaries have a shape of their own, a row with the shape of data is data.
    const isFooter = (one: Row): boolean =>
      valuesIn(one) === 0 || this.#anomalyScore(one) > 0 || (!this.#hasOddSummaries && isStatistic(one));
    if (rest && [row, ...rest.map(parse)].every(isFooter)) return true;
    return isStatistic(row) && matchesOf(row, run, this.#named(row)).length > 0 && this.#anomalyScore(row) > 0;
  }

  #named(row: Row): Statistic[] {
    const named = labelsOf(row).flatMap(statisticsNamedBy);
    return named.length === 0 && wordsOf(row).some((word) => this.#ownWords.has(word)) ? ["sum"] : named;
  }

  /**
   * How unlike data a row looks: 3 for words among values or no label at all, 2 for a gap in a column that data always
   * fills, else 0.
   */
  #anomalyScore(row: Row): number {
    const always = this.#columns.flatMap((column, at) => (column.filled === this.#rows ? [{ ...column, at }] : []));
    if (always.some(({ values, at }) => values === this.#rows && isLabel(row.cells[at] ?? ""))) return 3;
    if (always.every(({ at }) => row.cells[at])) return 0;
    return labelsOf(row).length === 0 && always.some(({ values }) => values === 0) ? 3 : 2;
  }

  #add(row: Row): void {
    this.#closed = undefined;
    if (valuesIn(row) === 0) return;
    this.#rows++;
    this.#first ??= row;
    this.#lastData = row;
    for (const [at, cell] of row.cells.entries()) {
      const amounts = row.amounts[at];
      const column = this.#columns[at] ?? { filled: 0, values: 0 };
      this.#columns[at] = column;
      if (cell !== "") column.filled++;
      if (amounts || isDate(cell)) column.values++;
      if (!amounts) continue;
      for (const run of this.#runs) {
        run[at] ??= [new ColumnStatistics(), new ColumnStatistics()];
        for (const [mark, { value }] of amounts.entries()) run[at][mark]?.add(value);
      }
    }
  }
}

const valuesIn = ({ cells, amounts }: Row): number => cells.filter((cell, at) => amounts[at] || isDate(cell)).length;
const isPartOf = (label: string) => (cell: string) => cell !== "" && cell !== label && label.includes(cell);

/** The row's cells that are one of these statistics of the run. With `rounded`, the run's values may have been. */
function matchesOf({ amounts }: Row, run: Run, statistics: readonly Statistic[], rounded = false): Match[] {
  const matches: Match[] = [];
  for (let at = 0; at < amounts.length; at++) {
    for (let mark = 0; mark < 2; mark++) {
      const [amount, tally] = [amounts[at]?.[mark], run[at]?.[mark]];
      if (!amount || !tally) break;
      const drift = rounded
        ? Math.min((tally.count * amount.step) / 2, Math.abs(amount.value) * MAX_ROUNDING_SHARE)
        : 0;
      const slack = Math.max(amount.step / 2, drift) + Math.abs(amount.value) * 1e-12;
      if (!statistics.some((statistic) => Math.abs(tally[statistic] - amount.value) < slack)) continue;
      matches.push({ amount, tally });
      break;
    }
  }
  return matches;
}

/** The significant digits that the matches agree in. */
function digitsOf(matches: readonly Match[]): number {
  const digits = ({ amount }: Match): string => String(Math.round(Math.abs(amount.value) / amount.step));
  return matches.reduce((sum, match) => sum + digits(match).replace(/0+$/, "").length, 0);
}
