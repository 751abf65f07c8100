import type { Json } from "@weir/core";
import { type ReactNode, useId, useState } from "react";
import { parse, stringify } from "yaml";
import { useAction } from "../ui/action.tsx";
import { Problem } from "../ui/states.tsx";

interface YamlFormProps {
  readonly label: string;
  readonly value: unknown;
  readonly submit: string;
  readonly stale?: string;
  onSubmit(value: Json): Promise<unknown>;
}

/** Edits a plan, a registration or some inputs as text, in the form that Weir's files have. */
export function YamlForm({ label, value, submit, stale, onSubmit }: YamlFormProps): ReactNode {
  const id = useId();
  const [text, setText] = useState(() => stringify(value, { aliasDuplicateObjects: false }));
  const sending = useAction(async () => onSubmit(parse(text)), stale);
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (!sending.isPending) sending.mutate();
      }}
    >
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
      <Problem error={sending.error} />
      <div className="row">
        <button type="submit" className="primary" aria-disabled={sending.isPending}>
          {sending.isPending && <span className="spinner" />}
          {submit}
        </button>
      </div>
    </form>
  );
}
