import type { Message } from "@weir/core";
import { Dialog, LabelBadges, ValueView } from "@weir/react";
import type { ReactNode } from "react";
import { Facts } from "../ui/layout.tsx";

const MAX_LINKS = 12;

/** Links to messages by their `seq`: the last few, where there are many. */
export function MessageLinks({
  seqs,
  onOpen,
}: {
  readonly seqs: readonly number[];
  onOpen(seq: number): void;
}): ReactNode {
  return (
    <span className="row wrap">
      {seqs.length > MAX_LINKS && <span className="muted">{seqs.length - MAX_LINKS} earlier, and</span>}
      {seqs.slice(-MAX_LINKS).map((seq) => (
        <button key={seq} type="button" className="chip" aria-label={`Message ${seq}`} onClick={() => onOpen(seq)}>
          #{seq}
        </button>
      ))}
    </span>
  );
}

interface MessageDialogProps {
  readonly message: Message;
  readonly to?: ReadonlySet<string>;
  onOpen(seq: number): void;
  onClose(): void;
}

export function MessageDialog({ message, to, onOpen, onClose }: MessageDialogProps): ReactNode {
  const { seq, kind, from, tags, labels, causes, scope, stream, run, at, value } = message;
  const facts = {
    From: from,
    "Taken up by": to && [...to].join(", "),
    Kind: kind,
    Tags: tags.join(", ") || undefined,
    Labels: <LabelBadges labels={labels} />,
    Sent: new Date(at).toISOString(),
    Scope: scope || undefined,
    Stream: stream,
    Run: run,
    "Caused by": causes.length > 0 ? <MessageLinks seqs={causes} onOpen={onOpen} /> : undefined,
  };
  return (
    <Dialog title={`Message ${seq}`} onClose={onClose}>
      <Facts facts={facts} />
      <ValueView key={seq} value={value} />
    </Dialog>
  );
}
