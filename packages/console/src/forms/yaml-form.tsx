import type { Json } from "@weir/core";
import { Form } from "@weir/react";
import { type ReactNode, useId, useState } from "react";
import { parse, stringify } from "yaml";

interface YamlFormProps {
  readonly label: string;
  readonly value: unknown;
  readonly submit: string;
  readonly stale?: string;
  onSubmit(value: Json, isConfirmed: boolean): Promise<unknown>;
}

/** Edits a plan, a registration or some inputs as text, in the form that Weir's files have. */
export function YamlForm({ label, value, submit, stale, onSubmit }: YamlFormProps): ReactNode {
  const id = useId();
  const [text, setText] = useState(() => stringify(value, { aliasDuplicateObjects: false }));
  return (
    <Form submit={submit} stale={stale} send={async (isConfirmed) => onSubmit(parse(text), isConfirmed)}>
      <div className="field">
        <label htmlFor={id}>{label}</label>
        <textarea
          id={id}
          className="code"
          rows={8}
          required
          spellCheck={false}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        <small>YAML or JSON</small>
      </div>
    </Form>
  );
}
