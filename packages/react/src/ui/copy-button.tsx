import { type ReactNode, useState } from "react";
import { ActionButton } from "./action.tsx";

const COPIED_MS = 2_000;

/** Draws nothing on a page that has no clipboard, as on plain HTTP. */
export function CopyButton({ label, text }: { readonly label: string; readonly text: string }): ReactNode {
  const [isCopied, setCopied] = useState(false);
  if (!navigator.clipboard) return null;
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(text);
    setCopied(true);
    setTimeout(() => setCopied(false), COPIED_MS);
  };
  return <ActionButton label={isCopied ? "Copied" : label} icon={isCopied ? "check" : "copy"} look="icon" act={copy} />;
}
