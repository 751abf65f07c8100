import { WeirError } from "@weir/core";

export interface FormatCheck {
  /** Where the data is, for the message. It must hold no password. */
  readonly place: string;
  readonly found: number;
  readonly supported: number;
}

/** Call it before the first write, so that data from a newer Weir is left as it was. */
export function refuseNewerFormat({ place, found, supported }: FormatCheck): void {
  if (found <= supported) return;
  throw new WeirError(
    "newer_format",
    `${place} has format ${found}, and this version of Weir reads up to ${supported}. Upgrade Weir. Nothing was changed.`,
    { details: { found, supported } },
  );
}
