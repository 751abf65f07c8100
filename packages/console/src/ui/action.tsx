import { type UseMutationResult, useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { queries } from "../shell/client.ts";
import { Dialog, DialogButton } from "./dialog.tsx";
import { Icon, type IconName } from "./icon.tsx";
import { Problem } from "./states.tsx";

/** Work that a user starts. Once it has succeeded, what was loaded under the key `stale` is loaded again. */
export function useAction<Result, Given = void>(
  work: (given: Given) => Promise<Result>,
  stale?: string,
): UseMutationResult<Result, Error, Given> {
  return useMutation({
    mutationFn: work,
    onSuccess: () => void (stale && queries.invalidateQueries({ queryKey: [stale] })),
  });
}

interface ActionProps {
  readonly label: string;
  readonly icon?: IconName;
  readonly look?: "primary" | "danger";
  readonly stale?: string;
  act(): Promise<unknown>;
}

/** A button that shows that it is at work, and why it failed. */
export function ActionButton({ label, icon, look, stale, act }: ActionProps): ReactNode {
  const { mutate, isPending, error, reset } = useAction(act, stale);
  return (
    <>
      <button type="button" className={look} aria-disabled={isPending} onClick={() => isPending || mutate()}>
        {isPending ? <span className="spinner" /> : icon && <Icon name={icon} />}
        {label}
      </button>
      {error && (
        <Dialog title={`"${label}" did not work`} onClose={reset}>
          <Problem error={error} />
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
            <ActionButton {...action} look="danger" act={() => action.act().then(close)} />
            <button type="button" onClick={close}>
              Cancel
            </button>
          </div>
        </>
      )}
    </DialogButton>
  );
}
