import type { ReactNode } from "react";

const NEARLY_FULL = 0.8;

interface MeterProps {
  readonly label: string;
  readonly used: number;
  readonly limit?: number;
  /** Whether reaching the limit is the aim, as with progress. */
  readonly isGoal?: boolean;
  format(amount: number): string;
}

export function Meter({ label, used, limit, isGoal, format }: MeterProps): ReactNode {
  const share = limit ? Math.min(1, used / limit) : Number(used > 0);
  return (
    <div className="meter">
      <div className="row small">
        <span className="muted grow">{label}</span>
        <span className="figure">
          {format(used)}
          {limit !== undefined && <span className="muted"> of {format(limit)}</span>}
        </span>
      </div>
      {limit !== undefined && (
        <progress className={!isGoal && share >= NEARLY_FULL ? "warn" : undefined} aria-label={label} value={share} />
      )}
    </div>
  );
}
