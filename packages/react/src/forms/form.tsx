import { type ReactNode, useState } from "react";
import { ActionProblem, useAction } from "../ui/action.tsx";

interface FormProps {
  /** The label of the submit button. */
  readonly submit: string;
  readonly stale?: string;
  readonly children: ReactNode;
  send(isConfirmed: boolean): Promise<unknown>;
  /** Adds a button that closes the form without submitting it. */
  onCancel?(): void;
}

/**
 * Fields above a submit button. It ignores a second submit while one is pending, and keeps the fields' values after an
 * error.
 */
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
        // Clear any error or confirmation prompt, since it was about the old values.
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
