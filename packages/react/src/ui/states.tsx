import { isLost } from "@weir/client";
import { messageOf } from "@weir/core";
import { Component, type ReactNode } from "react";
import { errorText } from "./error-text.ts";
import { Icon, type IconName } from "./icon.tsx";

export function Loading({ label = "Loading" }: { readonly label?: string }): ReactNode {
  return (
    <div className="loading" role="status">
      <span className="spinner" /> {label}
    </div>
  );
}

interface EmptyProps {
  readonly icon: IconName;
  readonly title: string;
  readonly children?: ReactNode;
}

export function Empty({ icon, title, children }: EmptyProps): ReactNode {
  return (
    <div className="empty">
      <span className="tile">
        <Icon name={icon} />
      </span>
      <h2>{title}</h2>
      {children && <div className="muted">{children}</div>}
    </div>
  );
}

/** Draws nothing where there is no error. */
export function Problem({ error, retry }: { readonly error: unknown; retry?(): unknown }): ReactNode {
  if (error === null || error === undefined) return null;
  return (
    <div className="notice bad" role="alert">
      <Icon name="alert" />
      <span className="grow">{errorText(error)}</span>
      {retry && (
        <button type="button" onClick={() => retry()}>
          Try again
        </button>
      )}
    </div>
  );
}

export function Warning({ children }: { readonly children: ReactNode }): ReactNode {
  return (
    <div className="notice warn">
      <Icon name="alert" />
      <span className="grow">{children}</span>
    </div>
  );
}

interface LoadedProps<Data> {
  readonly query: { readonly data: Data | undefined; readonly error: unknown; refetch(): unknown };
  children(data: Data): ReactNode;
}

export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  const { data, error, refetch } = query;
  // During an outage the page stays as it was, with whatever has been typed in it.
  const isShown = data !== undefined && (!error || isLost(error));
  return (
    <>
      <Problem error={error} retry={refetch} />
      {isShown ? children(data) : !error && <Loading />}
    </>
  );
}

/** An error boundary, so that one value that fails to render does not crash the page. */
export class Boundary extends Component<{ readonly children: ReactNode }, { readonly error?: unknown }> {
  override state: { readonly error?: unknown } = {};

  static getDerivedStateFromError(error: unknown): { readonly error: unknown } {
    return { error };
  }

  override render(): ReactNode {
    const { error } = this.state;
    return error ? <Problem error={`This could not be shown: ${messageOf(error)}`} /> : this.props.children;
  }
}
