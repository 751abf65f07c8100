import { useState } from "react";

/** State that outlasts a reload of this tab, and a scroll out of sight. Without a key it is plain state. */
export function useDraft<Draft>(key: string | undefined, initial: () => Draft): [Draft, (draft: Draft) => void] {
  const [draft, setDraft] = useState((): Draft => {
    const stored = key && sessionStorage.getItem(`weir.draft.${key}`);
    return stored ? JSON.parse(stored) : initial();
  });
  const change = (next: Draft): void => {
    setDraft(next);
    try {
      if (key) sessionStorage.setItem(`weir.draft.${key}`, JSON.stringify(next));
    } catch {
      // With the storage full, the draft lasts only as long as the page.
    }
  };
  return [draft, change];
}
