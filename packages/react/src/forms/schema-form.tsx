import type { Json, JsonObject } from "@weir/core";
import { type ReactNode, useMemo } from "react";
import { useDraft } from "../ui/use-draft.ts";
import { FieldControl } from "./field-control.tsx";
import { answerOf, draftOf, fieldsOf } from "./fields.ts";
import { Form } from "./form.tsx";

interface SchemaFormProps {
  readonly schema: JsonObject;
  readonly value?: Json;
  /** The label of the submit button. */
  readonly submit: string;
  /** Keeps what has been typed, under this key, across a reload. */
  readonly draftKey?: string;
  /** The cache key of the data to reload after a successful submit. */
  readonly stale?: string;
  onSubmit(value: Json, isConfirmed: boolean): Promise<unknown>;
  onCancel?(): void;
}

/** A form for a JSON Schema. The gateway checks the answer, and its refusal is shown beside the button. */
export function SchemaForm({ schema, value, draftKey, onSubmit, ...form }: SchemaFormProps): ReactNode {
  const fields = useMemo(() => fieldsOf(schema), [schema]);
  const [draft, setDraft] = useDraft(draftKey, () => draftOf(fields, value));
  return (
    <Form {...form} send={async (isConfirmed) => onSubmit(answerOf(fields, draft), isConfirmed)}>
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
    </Form>
  );
}
