import { useState } from "react";

const PREFIX = "weir.draft.";
const OWNER = "weir.drafter";

export function readDraft<Draft>(key: string): Draft | undefined {
  const stored = sessionStorage.getItem(PREFIX + key);
  return stored === null ? undefined : JSON.parse(stored);
}

export function writeDraft(key: string, draft: unknown): void {
  try {
    sessionStorage.setItem(PREFIX + key, JSON.stringify(draft));
  } catch {
    // With the storage full, the draft lasts only as long as the page.
  }
}

/** Deletes the drafts whose keys start with this. */
export function deleteDrafts(start = ""): void {
  for (const key of Object.keys(sessionStorage)) if (key.startsWith(PREFIX + start)) sessionStorage.removeItem(key);
}

/** Assigns this tab's drafts to a user. If they belonged to another user, it deletes them and returns true. */
export function takeOverDrafts(user: string): boolean {
  const wereAnothers = (sessionStorage.getItem(OWNER) ?? user) !== user;
  if (wereAnothers) deleteDrafts();
  sessionStorage.setItem(OWNER, user);
  return wereAnothers;
}

/**
 * State that survives a reload of this tab, and unmounting when scrolled out of view. Without a key it is plain state.
 */
export function useDraft<Draft>(key: string | undefined, initial: () => Draft): [Draft, (draft: Draft) => void] {
  const [draft, setDraft] = useState(() => (key ? readDraft<Draft>(key) : undefined) ?? initial());
  const change = (next: Draft): void => {
    setDraft(next);
    if (key) writeDraft(key, next);
  };
  return [draft, change];
}
