import { type ChangeEvent, type ReactNode, useId } from "react";
import type { Field } from "./fields.ts";

const INPUT_TYPES: Readonly<Record<string, string>> = {
  date: "date",
  email: "email",
  password: "password",
  uri: "url",
};

interface ControlProps {
  readonly field: Field;
  readonly text: string;
  onChange(text: string): void;
}

export function FieldControl({ field, text, onChange }: ControlProps): ReactNode {
  const id = useId();
  const { kind, label, schema } = field;
  const about = typeof schema.description === "string" ? schema.description : undefined;
  const hint = about ?? (kind === "list" ? "With commas between" : undefined);
  const note = hint && <small id={`${id}-hint`}>{hint}</small>;
  if (kind === "choices") return <Choices field={field} text={text} onChange={onChange} note={note} />;
  const shared = { id, "aria-describedby": hint && `${id}-hint` };
  if (kind === "boolean") {
    return (
      <div className="field wide">
        <label className="check">
          <input
            {...shared}
            type="checkbox"
            checked={text !== ""}
            onChange={({ target }) => onChange(target.checked ? "true" : "")}
          />
          {label}
        </label>
        {note}
      </div>
    );
  }
  const control = {
    ...shared,
    value: text,
    required: field.required && kind !== "list" && schema.default === undefined,
    onChange: ({ target }: ChangeEvent<{ value: string }>) => onChange(target.value),
  };
  const isLong = kind === "json" || schema.format === "textarea" || text.includes("\n");
  return (
    <div className={isLong ? "field wide" : "field"}>
      <label htmlFor={id}>{label}</label>
      {kind === "choice" ? (
        <select {...control}>
          <option value="">{field.required ? "Choose one" : "Not set"}</option>
          {field.options.map((option, at) => (
            <option key={at} value={at}>
              {option.label}
            </option>
          ))}
        </select>
      ) : isLong ? (
        <textarea {...control} className={kind === "json" ? "code" : undefined} rows={3} spellCheck={kind !== "json"} />
      ) : (
        <input {...control} {...inputOf(field)} autoComplete="off" />
      )}
      {note}
    </div>
  );
}

function inputOf({ kind, schema }: Field): Record<string, string | number | undefined> {
  const { type, format, minimum, maximum, examples } = schema;
  const placeholder = Array.isArray(examples) ? String(examples[0] ?? "") : undefined;
  if (kind !== "number") return { type: INPUT_TYPES[String(format)] ?? "text", placeholder };
  const bound = (limit: unknown): number | undefined => (typeof limit === "number" ? limit : undefined);
  return {
    type: "number",
    step: type === "integer" ? 1 : "any",
    min: bound(minimum),
    max: bound(maximum),
    placeholder,
  };
}

function Choices({ field, text, onChange, note }: ControlProps & { readonly note: ReactNode }): ReactNode {
  const chosen = text.split(" ").filter(Boolean);
  const toggle = (at: string): void =>
    onChange((chosen.includes(at) ? chosen.filter((other) => other !== at) : [...chosen, at]).join(" "));
  return (
    <fieldset className="field wide">
      <legend>{field.label}</legend>
      <div className="row wrap">
        {field.options.map((option, at) => (
          <label key={at} className="check">
            <input type="checkbox" checked={chosen.includes(`${at}`)} onChange={() => toggle(`${at}`)} />
            {option.label}
          </label>
        ))}
      </div>
      {note}
    </fieldset>
  );
}
