import { type ReactNode, useEffect, useState } from "react";
import { Icon } from "./icon.tsx";

const PAUSE_MS = 200;

/** Reports its text once the typing pauses. */
export function SearchBox({ label, onSearch }: { readonly label: string; onSearch(text: string): void }): ReactNode {
  const [text, setText] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => onSearch(text.trim()), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text, onSearch]);
  return (
    <div className="search-box">
      <Icon name="search" />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
    </div>
  );
}
