import { type ReactNode, useState } from "react";
import { ActionProblem, useAction } from "../ui/action.tsx";

interface FormProps {
  /** The words on its button. */
  readonly submit: string;
  readonly stale?: string;
  readonly children: ReactNode;
  send(isConfirmed: boolean): Promise<unknown>;
  /** Adds a button that closes it unsent. */
  onCancel?(): void;
}

/** Fields above a button. It is sent once at a time, and a refusal leaves the fields as they are. */
export function Form({ submit, stale, children, send, onCancel }: FormProps): ReactNode {
  const [isUnsent, setUnsent] = useState(false);
  const action = useAction((isConfirmed: boolean) => send(isConfirmed).then(() => setUnsent(false)), stale);
  const { isPending } = action;
  return (
    <form
      className="stack"
      data-unsent={isUnsent || undefined}
      onChange={() => {
        setUnsent(true);
        // A question was about the fields as they were.
        if (action.error) action.reset();
      }}
      onSubmit={(event) => {
        event.preventDefault();
        action.start(false);
      }}
    >
      {children}
      <ActionProblem action={action} />
      <div className="row">
        <button type="submit" className="primary" aria-disabled={isPending}>
          {isPending && <span className="spinner" />}
          {submit}
        </button>
        {onCancel && (
          <button type="button" onClick={onCancel}>
            Cancel
          </button>
        )}
      </div>
    </form>
  );
}
