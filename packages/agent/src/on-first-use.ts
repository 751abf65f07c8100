export interface OnFirstUse<Value> {
  get(): Promise<Value>;
  /** The value if `get` has been called, or else undefined. Use it to close the value without creating it. */
  ifUsed(): Promise<Value> | undefined;
}

/**
 * A part of a service whose code is loaded when a firing first needs it. The service's agents are declared at once, so
 * they hear their tags and resume open work like any others.
 *
 * @example const index = onFirstUse(async () => new (await import("./agent-index.ts")).AgentIndex(store));
 */
export function onFirstUse<Value>(make: () => Promise<Value>): OnFirstUse<Value> {
  let made: Promise<Value> | undefined;
  return {
    get(): Promise<Value> {
      made ??= make();
      return made;
    },
    ifUsed: () => made,
  };
}
