import { canonicalJson, type JsonObject } from "@weir/core";
import { Icon, SchemaForm } from "@weir/react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { queries } from "../shell/client.ts";
import { useRole } from "../shell/overview.ts";

export const DESCRIPTION = { type: "string", format: "textarea", default: "" };
export const SYNONYMS = {
  type: "array",
  items: { type: "string" },
  default: [],
  description: "Other words that people use for it, with commas between",
};

interface EditableProps {
  /** What is edited, for the name of its button: "the table orders". */
  readonly subject: string;
  /** The JSON Schema of each field. One that may be emptied needs a `default`. */
  readonly fields: Readonly<Record<string, JsonObject>>;
  readonly value: JsonObject;
  /** What is shown while it is not being edited. */
  readonly children: ReactNode;
  /** Shown to a developer, after the button. */
  readonly actions?: ReactNode;
  /** Gets only the fields that were changed, so that it undoes no one else's edit of another. */
  save(changed: JsonObject, isConfirmed: boolean): Promise<unknown>;
}

/** Shows a part of the catalog, with a button that lets a developer edit it in place. */
export function Editable({ subject, fields, value, children, actions, save }: EditableProps): ReactNode {
  /** The value as it was when the form opened. */
  const [opened, open] = useState<JsonObject>();
  const element = useRef<HTMLDivElement>(null);
  const hasBeenOpened = useRef(false);
  useEffect(() => {
    hasBeenOpened.current ||= opened !== undefined;
    if (hasBeenOpened.current) element.current?.querySelector<HTMLElement>("input, textarea, .edit")?.focus();
  }, [opened]);
  const submit = async (filled: JsonObject, isConfirmed: boolean): Promise<void> => {
    const changed = Object.entries(filled).filter(
      ([name, now]) => canonicalJson(now) !== canonicalJson(opened?.[name] ?? fields[name]?.default),
    );
    if (changed.length > 0) await save(Object.fromEntries(changed), isConfirmed);
    await queries.invalidateQueries({ queryKey: ["sources"] });
    open(undefined);
  };
  const mayEdit = useRole("developer");
  return (
    <div ref={element} className={opened ? "editor" : "editable"}>
      {opened ? (
        <SchemaForm
          schema={{ type: "object", properties: fields }}
          value={opened}
          submit="Save"
          onSubmit={(filled, isConfirmed) => submit(filled as JsonObject, isConfirmed)}
          onCancel={() => open(undefined)}
        />
      ) : (
        <>
          <div className="stack tight grow">{children}</div>
          {mayEdit && (
            <button type="button" className="edit" aria-label={`Edit ${subject}`} onClick={() => open(value)}>
              <Icon name="edit" /> Edit
            </button>
          )}
          {mayEdit && actions}
        </>
      )}
    </div>
  );
}

interface NotesProps {
  readonly description?: string;
  readonly describedBy?: string;
  readonly synonyms?: readonly string[];
}

/** The description and synonyms of a source, a table or a column. */
export function Notes({ description, describedBy, synonyms = [] }: NotesProps): ReactNode {
  return (
    <>
      <p className={description ? "lines" : "muted"}>
        {description || "No description yet."}
        {describedBy === "model" && <span className="muted"> (A model's draft)</span>}
      </p>
      {synonyms.length > 0 && <p className="muted">Also called {synonyms.join(", ")}</p>}
    </>
  );
}
