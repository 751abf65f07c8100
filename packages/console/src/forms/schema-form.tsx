import type { Json, JsonObject } from "@weir/core";
import { type ReactNode, useMemo } from "react";
import { useAction } from "../ui/action.tsx";
import { Problem } from "../ui/states.tsx";
import { useDraft } from "../ui/use-draft.ts";
import { FieldControl } from "./field-control.tsx";
import { answerOf, draftOf, fieldsOf } from "./fields.ts";

interface SchemaFormProps {
  readonly schema: JsonObject;
  readonly value?: Json;
  /** The words on its button. */
  readonly submit: string;
  /** Keeps what has been typed, under this key, across a reload. */
  readonly draftKey?: string;
  /** The key of what must be loaded again after it is sent. */
  readonly stale?: string;
  onSubmit(value: Json): Promise<unknown>;
}

/** A form for a JSON Schema. The gateway checks the answer, and its refusal is shown beside the button. */
export function SchemaForm({ schema, value, submit, draftKey, stale, onSubmit }: SchemaFormProps): ReactNode {
  const fields = useMemo(() => fieldsOf(schema), [schema]);
  const [draft, setDraft] = useDraft(draftKey, () => draftOf(fields, value));
  const sending = useAction(async () => onSubmit(answerOf(fields, draft)), stale);
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (!sending.isPending) sending.mutate();
      }}
    >
      {fields.length > 0 && (
        <div className="fields">
          {fields.map((field, at) => (
            <FieldControl
              key={at}
              field={field}
              text={draft[at] ?? ""}
              onChange={(text) => setDraft(draft.with(at, text))}
            />
          ))}
        </div>
      )}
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
