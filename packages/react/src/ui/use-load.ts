import { useCallback, useEffect, useRef, useState } from "react";

export interface Load<Data> {
  /** The last result, which stays while the next is loading. */
  readonly data: Data | undefined;
  readonly error: unknown;
  refetch(): void;
}

/** Calls `load` at first, and whenever `key` changes. Only the newest call's result is kept. */
export function useLoad<Data>(key: string, load: () => Promise<Data>): Load<Data> {
  const [state, setState] = useState<{ readonly data?: Data; readonly error?: unknown }>({});
  const latest = useRef({ load, call: 0 });
  latest.current.load = load;
  const refetch = useCallback(() => {
    const call = ++latest.current.call;
    latest.current.load().then(
      (data) => call === latest.current.call && setState({ data }),
      (error: unknown) => call === latest.current.call && setState(({ data }) => ({ data, error })),
    );
  }, []);
  useEffect(refetch, [key]);
  return { data: state.data, error: state.error, refetch };
}
