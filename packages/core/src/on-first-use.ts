export interface OnFirstUse<Value> {
  get(): Promise<Value>;
  /** The value if `get` has been called, or else undefined. Use it to close the value without creating it. */
  ifUsed(): Promise<Value> | undefined;
}

/**
 * A value that is made when it is first needed, such as code to load. After a failure, the next call tries again.
 *
 * @example const index = onFirstUse(async () => new (await import("./agent-index.ts")).AgentIndex(store));
 */
export function onFirstUse<Value>(make: () => Promise<Value>): OnFirstUse<Value> {
  let made: Promise<Value> | undefined;
  return {
    get(): Promise<Value> {
      made ??= make().catch((error: unknown) => {
        made = undefined;
        throw error;
      });
      return made;
    },
    ifUsed: () => made,
  };
}
