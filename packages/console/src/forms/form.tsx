import type { ReactNode } from "react";
import { useAction } from "../ui/action.tsx";
import { Problem } from "../ui/states.tsx";

interface FormProps {
  /** The words on its button. */
  readonly submit: string;
  readonly stale?: string;
  readonly children: ReactNode;
  send(): Promise<unknown>;
}

/** Fields above a button. It is sent once at a time, and a refusal leaves the fields as they are. */
export function Form({ submit, stale, children, send }: FormProps): ReactNode {
  const { isPending, mutate, error } = useAction(send, stale);
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (!isPending) mutate();
      }}
    >
      {children}
      <Problem error={error} />
      <div className="row">
        <button type="submit" className="primary" aria-disabled={isPending}>
          {isPending && <span className="spinner" />}
          {submit}
        </button>
      </div>
    </form>
  );
}
