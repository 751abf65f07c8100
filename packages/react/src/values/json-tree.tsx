import type { Json } from "@weir/core";
import { type ReactNode, useState } from "react";
import { count, plural, preview } from "../ui/format.ts";

const OPEN_LEVELS = 2;
const ENTRIES_AT_ONCE = 50;
const MAX_OPEN_ENTRIES = 8;
const MAX_TEXT_LENGTH = 1_000;

interface NodeProps {
  readonly name?: string;
  readonly value: Json | undefined;
  readonly depth: number;
}

/** A branch is drawn only once it is opened, so a value of any size costs little. */
export function JsonTree({ value }: { readonly value: Json | undefined }): ReactNode {
  const isBranch = typeof value === "object" && value !== null && Object.keys(value).length > 0;
  return (
    <div className="json">{isBranch ? <Entries value={value} depth={0} /> : <Node value={value} depth={0} />}</div>
  );
}

function Node({ name, value, depth }: NodeProps): ReactNode {
  const size = typeof value === "object" && value !== null ? Object.keys(value).length : 0;
  const isLong = typeof value === "string" && value.length > MAX_TEXT_LENGTH;
  const [isOpen, setOpen] = useState(!isLong && depth < OPEN_LEVELS && size <= MAX_OPEN_ENTRIES);
  const label = name !== undefined && <span className="muted">{name}: </span>;
  if (size === 0) {
    return (
      <div className="leaf">
        {label}
        <span className={typeof value}>
          {value === "" ? '""' : preview(value ?? null, isOpen ? Infinity : MAX_TEXT_LENGTH)}
        </span>
        {isLong && !isOpen && (
          <button type="button" className="link" onClick={() => setOpen(true)}>
            Show all
          </button>
        )}
      </div>
    );
  }
  return (
    <details
      open={isOpen}
      onToggle={(event) => event.target === event.currentTarget && setOpen(event.currentTarget.open)}
    >
      <summary>
        {label}
        <span className="muted">{plural(size, Array.isArray(value) ? "item" : "field")}</span>
      </summary>
      {isOpen && <Entries value={value} depth={depth} />}
    </details>
  );
}

function Entries({ value, depth }: NodeProps): ReactNode {
  const [shown, setShown] = useState(ENTRIES_AT_ONCE);
  const entries: [string, Json][] = Object.entries(value as object);
  return (
    <div>
      {entries.slice(0, shown).map(([name, part]) => (
        <Node key={name} name={name} value={part} depth={depth + 1} />
      ))}
      {entries.length > shown && (
        <button type="button" className="link" onClick={() => setShown(shown * 2)}>
          {count(entries.length - shown)} more
        </button>
      )}
    </div>
  );
}
