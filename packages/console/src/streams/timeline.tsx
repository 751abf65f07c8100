import type { Message } from "@weir/core";
import { type ReactNode, useMemo } from "react";

const SLOTS = 160;

interface Lane {
  readonly data: Set<number>;
  readonly control: Set<number>;
  readonly first: number;
}

/**
 * Draws a lane for each sender. Messages are spaced by log order, since on a time axis a run's milliseconds would
 * vanish between a user's pauses.
 */
export function Timeline({
  messages,
  onPick,
}: {
  readonly messages: readonly Message[];
  onPick(at: number): void;
}): ReactNode {
  const slots = Math.min(SLOTS, Math.max(messages.length, 40));
  const lanes = useMemo(() => {
    const bySender = new Map<string, Lane>();
    for (const [at, { from, kind }] of messages.entries()) {
      const lane = bySender.get(from) ?? { data: new Set(), control: new Set(), first: at };
      bySender.set(from, lane);
      lane[kind === "data" ? "data" : "control"].add(Math.floor((at * slots) / Math.max(messages.length, slots)));
    }
    return [...bySender];
  }, [messages, slots]);
  const marks = (filled: ReadonlySet<number>): string =>
    Array.from(filled, (slot) => `M${slot + 0.12} 0h.76v1h-.76z`).join("");
  return (
    <section className="timeline card" aria-label="Timeline">
      {lanes.map(([sender, { data, control, first }]) => (
        <button
          key={sender}
          type="button"
          onClick={({ currentTarget, clientX, detail }) => {
            const { left, width } = (currentTarget.lastElementChild as Element).getBoundingClientRect();
            const at = Math.floor(((clientX - left) / width) * Math.max(messages.length, slots));
            onPick(detail === 0 || at < 0 ? first : Math.min(at, messages.length - 1));
          }}
        >
          <span className="clip">{sender}</span>
          <svg viewBox={`0 0 ${slots} 1`} preserveAspectRatio="none" aria-hidden="true">
            <path className="control" d={marks(control)} />
            <path className="data" d={marks(data)} />
          </svg>
        </button>
      ))}
    </section>
  );
}
