import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useRef } from "react";
import { queries } from "../shell/client.ts";
import { Dialog, DialogButton } from "./dialog.tsx";
import { Icon, type IconName } from "./icon.tsx";
import { Problem, Warning } from "./states.tsx";

/** Thrown by work that must ask first. If the user presses `yes`, the work is done again with `isConfirmed`. */
export class Unconfirmed extends Error {
  readonly yes: string;

  constructor(question: string, yes: string) {
    super(question);
    this.yes = yes;
  }
}

export interface Action<Result, Given> {
  readonly isPending: boolean;
  readonly data?: Result;
  readonly error: Error | null;
  /** Does nothing while the work is under way. */
  start(given: Given): void;
  reset(): void;
}

/** Work that a user starts. Once it has succeeded, what was loaded under the key `stale` is loaded again. */
export function useAction<Result, Given = void>(
  work: (given: Given) => Promise<Result>,
  stale?: string,
): Action<Result, Given> {
  // `isPending` changes only with the next render, and a second press can come before that.
  const isUnderWay = useRef(false);
  const { mutate, isPending, data, error, reset } = useMutation({
    mutationFn: work,
    onSuccess: () => void (stale && queries.invalidateQueries({ queryKey: [stale] })),
    onSettled() {
      isUnderWay.current = false;
    },
  });
  const start = (given: Given): void => {
    if (isUnderWay.current) return;
    isUnderWay.current = true;
    mutate(given);
  };
  return { start, isPending, data, error, reset };
}

/** Why an action did not happen, or the question that it asks first. */
export function ActionProblem({ action: { error, start } }: { readonly action: Action<unknown, boolean> }): ReactNode {
  if (!(error instanceof Unconfirmed)) return <Problem error={error} />;
  return (
    <div className="stack" role="alert">
      <Warning>{error.message}</Warning>
      <div className="row">
        <button type="button" className="danger" onClick={() => start(true)}>
          {error.yes}
        </button>
      </div>
    </div>
  );
}

interface ActionProps {
  readonly label: string;
  readonly icon?: IconName;
  /** An `icon` button shows its icon alone. */
  readonly look?: "primary" | "danger" | "chip" | "icon";
  readonly isPressed?: boolean;
  readonly stale?: string;
  act(isConfirmed: boolean): Promise<unknown>;
}

/** A button that acts once at a time, and shows that it is at work, and why it failed. */
export function ActionButton({ label, icon, look, isPressed, stale, act }: ActionProps): ReactNode {
  const action = useAction(act, stale);
  const { isPending, error } = action;
  const shown = look === "icon" ? { className: "quiet", "aria-label": label, title: label } : { className: look };
  return (
    <>
      <button
        type="button"
        {...shown}
        aria-pressed={isPressed}
        aria-disabled={isPending}
        onClick={() => action.start(false)}
      >
        {isPending ? <span className="spinner" /> : icon && <Icon name={icon} />}
        {look !== "icon" && label}
      </button>
      {error && (
        <Dialog title={error instanceof Unconfirmed ? label : `"${label}" did not work`} onClose={action.reset}>
          <ActionProblem action={action} />
        </Dialog>
      )}
    </>
  );
}

/** As `ActionButton`, for what cannot be undone. */
export function ConfirmButton({ question, ...action }: ActionProps & { readonly question: string }): ReactNode {
  return (
    <DialogButton label={action.label} look="danger">
      {(close) => (
        <>
          <p>{question}</p>
          <div className="row">
            <ActionButton {...action} look="danger" act={() => action.act(true).then(close)} />
            <button type="button" onClick={close}>
              Cancel
            </button>
          </div>
        </>
      )}
    </DialogButton>
  );
}
