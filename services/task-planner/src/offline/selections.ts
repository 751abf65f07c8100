/** How the rows that agents have selected bear on a question about the data. */
import type { Selection, Selections } from "@weir/agent";
import type { JsonObject } from "@weir/core";
import type { QueryResult } from "@weir/messages";
import { stem, terms, tokenize } from "@weir/search";
import type { Dialogue } from "./dialogue.ts";
import { looksBack, nounFor, rowsOf, tableOf } from "./rows.ts";
import { readable } from "./sentences.ts";

const MEANS_ALL = /\b(?:all|overall|altogether|in total|anywhere|everywhere)\b/i;
const ASKS_OF_SEVERAL = /\b(?:how many|average|which|ones|those|these)\b/i;
const BARE_RANKING =
  /\bthe (?:top|bottom|best|worst) (?:\d+|two|three|four|five|six|seven|eight|nine|ten)(?=\W*$| (?:by|with|who|in|from|for)\b)/i;

interface Question {
  readonly question: string;
  readonly previous?: JsonObject;
}

/** Makes the rows that an agent selected last the ones that "them" and a follow-up refer to. */
export function followSelection({ revision, selections: [latest] }: Selections, { memo }: Dialogue): void {
  const shown = latest?.restrictsTo === undefined ? latest : undefined;
  const keys = shown?.values.map((value) => [value]);
  Object.assign(memo, {
    selectionsRevision: revision,
    selection: shown?.name,
    last: shown && "data",
    reading: shown && { selection: shown.name },
    hasValues: false,
    unanswered: undefined,
    rows: shown && rowsOf({ source: shown.source, table: shown.table, key: [shown.column], keys: keys ?? [] }),
  });
}

/** The word of a text that names a selection. */
export function wordFor({ name, synonyms = [] }: Selection, text: string): string | undefined {
  const names = [name, ...synonyms].map((each) => terms(each).join());
  return tokenize(text).find(({ word }) => names.includes(stem(word)))?.text;
}

/** The question to send to the data planner, reworded if it is about a selection. */
export async function withSelections(asked: Question, dialogue: Dialogue): Promise<Question> {
  const selections = dialogue.selections.filter(({ restrictsTo }) => restrictsTo === undefined);
  const latest = selections.at(-1);
  if (!latest) return asked;
  const explain = (each: Question): Promise<QueryResult | undefined> => dialogue.lookUp({ ...each, explain: true });
  const named = selections.find((selection) => wordFor(selection, asked.question));
  const plain = named ? undefined : await explain(asked);
  const wordings = named
    ? wordingsNaming(named, asked)
    : [
        ...(await wordingsImplying(selections, asked, plain, dialogue)),
        ...(plain?.isFollowUp ? [] : withNoun(asked, latest)),
      ];
  for (const wording of wordings) if (await explain(wording)) return wording;
  return asked;
}

/** Adds the selection's noun to a question that has none: "who", "how many", "do any" or "the top five". */
function withNoun({ question }: Question, { table }: Selection): Question[] {
  const noun = readable(table);
  const worded = question
    .replace(/^(\W*)who\b(?!['’])/i, `$1which ${noun}`)
    .replace(/^\W*(?:do any|does any(?:one|body))(?= (?:know|have|live|want)\b)/i, `which ${noun}`)
    .replace(/\bhow many(?= (?:are|have|has|do|don['’]t|know|live|want)\b)/i, `$& ${noun}`)
    .replace(BARE_RANKING, `$& ${noun}`);
  return worded === question || looksBack(question) ? [] : [{ question: worded }];
}

/**
 * The wordings to try for a question that names a selection. It starts afresh, and the name may stand for the noun, as
 * in "who has the most matches?".
 */
function wordingsNaming(selection: Selection, { question, previous }: Question): Question[] {
  const { name, table } = selection;
  const member = /^[Ii]s (\p{Lu}[\p{L}'’ -]{0,100}?) (?:on|in) (?:the|my|our) \S+$/u.exec(question)?.[1];
  if (member) return [{ question: `${readable(table)} named ${member} in the ${name}` }];
  return [
    looksBack(question) ? { question, previous } : { question },
    { question, previous: { selection: name } },
    { question: question.replace(wordFor(selection, question) as string, `${readable(table)} in the ${name}`) },
  ];
}

/**
 * The wordings to try for a question that may imply a selection. `plain` is the question's reading as it stands, or
 * undefined if it has none or several.
 */
async function wordingsImplying(
  selections: readonly Selection[],
  { question }: Question,
  plain: QueryResult | undefined,
  dialogue: Dialogue,
): Promise<Question[]> {
  const { memo } = dialogue;
  const about = ({ name }: Selection): Question[] => [
    { question: `of those, ${question}`, previous: { selection: name } },
  ];
  const shown = selections.find(({ name }) => name === memo.selection) ?? selections.findLast((each) => each.isDefault);
  // Once one row has been picked out, "how many" is about the selection again.
  if (plain?.isFollowUp) return shown && memo.rows?.count === 1 && ASKS_OF_SEVERAL.test(question) ? about(shown) : [];
  if (MEANS_ALL.test(question)) return [];
  const standing = selections.findLast(
    ({ isDefault, source, table }) => isDefault && (plain?.provenance.tables.includes(`${source}.${table}`) ?? true),
  );
  const hasValues = plain && (!plain.sql || Object.keys(plain.sql.parameters).length > 0);
  if (standing) return hasValues ? [] : about(standing);
  // A question that names the table, as in "the tickets", is about all its rows, even if some were just shown.
  const table = shown && !plain ? await tableOf(shown, dialogue) : undefined;
  return table && nounFor(question, table.table) ? [{ question }] : [];
}
