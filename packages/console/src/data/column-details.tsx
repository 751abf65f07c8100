import type { JsonObject } from "@weir/core";
import type { CatalogColumn, CodedValue, ColumnEdit, ColumnProfile } from "@weir/messages";
import { Badge, count, LabelBadges, Meter, percent, preview, Unconfirmed } from "@weir/react";
import { type ReactNode, useState } from "react";
import { weir } from "../shell/client.ts";
import { useRole } from "../shell/overview.ts";
import { go } from "../shell/route.ts";
import { Facts, Section } from "../ui/layout.tsx";
import { DESCRIPTION, Editable, Notes, SYNONYMS } from "./editable.tsx";

const FIRST_VALUES = 8;

const COLUMN_FIELDS = {
  description: DESCRIPTION,
  synonyms: SYNONYMS,
  sensitive: {
    type: "boolean",
    default: false,
    description: "Never sampled, and read only by those whom a rule names",
  },
};
const VALUE_FIELDS = {
  meaning: { type: "string", default: "", description: "What it stands for, where it is a code" },
  synonyms: SYNONYMS,
};

export const emptyShare = ({ nulls, sampled }: ColumnProfile): string => percent(nulls / (sampled || 1));

interface ColumnDetailsProps {
  readonly source: string;
  readonly table: string;
  readonly column: CatalogColumn;
}

export function ColumnDetails({ source, table, column }: ColumnDetailsProps): ReactNode {
  const { name, type, nativeType, description, synonyms, sensitive, unit, profile, labels } = column;
  const isAdmin = useRole();
  const edit = (said: ColumnEdit): Promise<unknown> =>
    weir.sources.edit({ name: source, tables: { [table]: { columns: { [name]: said } } } });
  const save = async (changed: ColumnEdit, isConfirmed: boolean): Promise<void> => {
    if (changed.sensitive !== undefined && !isConfirmed) throw askAboutSensitive(name, changed.sensitive);
    await edit(changed);
    // A non-admin can no longer see a column that is now sensitive, so go back to its table.
    if (changed.sensitive && !isAdmin) go("data", source, table);
  };
  const figures = profile && {
    "Rows read": count(profile.sampled),
    "Distinct among them": count(profile.distinct),
    Empty: emptyShare(profile),
    Least: profile.min,
    Greatest: profile.max,
  };
  const badges = (
    <>
      {sensitive && <Badge tone="warn">sensitive</Badge>}
      <LabelBadges labels={labels ?? {}} />
    </>
  );
  return (
    <Section title={`Profile of ${name}`} actions={badges}>
      <div className="card stack">
        <Editable
          subject={`the column ${name}`}
          fields={COLUMN_FIELDS}
          value={{ description, synonyms, sensitive }}
          save={save}
        >
          <Notes {...column} />
        </Editable>
        <Facts facts={{ Type: nativeType ?? type, Unit: unit, ...figures }} />
        {!profile && !sensitive && <p className="muted">It has no profile that you may see.</p>}
        {profile && <Values profile={profile} edit={edit} />}
      </div>
    </Section>
  );
}

function askAboutSensitive(column: string, isSensitive: boolean): Unconfirmed {
  return isSensitive
    ? new Unconfirmed(
        `Users will no longer be able to read ${column}, and its sampled values will be deleted. Only an admin can undo this.`,
        "Mark it sensitive",
      )
    : new Unconfirmed(
        `Everyone who may read its table will be able to read ${column}, and the next sync will sample it.`,
        "Take the mark off",
      );
}

function Values({
  profile,
  edit,
}: {
  readonly profile: ColumnProfile;
  edit(said: ColumnEdit): Promise<unknown>;
}): ReactNode {
  const [showsAll, showAll] = useState(false);
  const { values, sampled } = profile;
  const save = ({ value }: CodedValue, { meaning, synonyms }: JsonObject): Promise<unknown> =>
    edit({
      meanings: meaning === undefined ? undefined : { [String(value)]: String(meaning) },
      values: synonyms === undefined ? undefined : { [String(value)]: { synonyms: synonyms as string[] } },
    });
  return (
    <>
      <ul className="plain values" aria-label="Values">
        {(showsAll ? values : values.slice(0, FIRST_VALUES)).map((coded) => {
          const { value, meaning, synonyms = [], count: seen } = coded;
          const words = [meaning, ...synonyms].filter(Boolean).join(", ");
          return (
            <li key={String(value)}>
              <Editable
                subject={`the value ${value}`}
                fields={{
                  ...VALUE_FIELDS,
                  meaning: { ...VALUE_FIELDS.meaning, title: `Meaning of ${preview(value, 40)}` },
                }}
                value={{ meaning, synonyms }}
                save={(changed) => save(coded, changed)}
              >
                <Meter
                  isGoal
                  label={`${preview(value, 60)}${words && ` (${words})`}`}
                  used={seen}
                  limit={sampled}
                  format={count}
                />
              </Editable>
            </li>
          );
        })}
      </ul>
      {values.length > FIRST_VALUES && (
        <div className="row">
          <button type="button" onClick={() => showAll(!showsAll)}>
            {showsAll ? "Show fewer" : `Show all ${count(values.length)} values`}
          </button>
        </div>
      )}
    </>
  );
}
