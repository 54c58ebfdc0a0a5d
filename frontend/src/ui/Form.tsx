import { useMutation } from "@tanstack/react-query";
import type { FormEvent, ReactNode } from "react";
import { Refusal } from "./Notice";

/** The trimmed text of a named field, or undefined when it is blank. */
export type Entries = (name: string) => string | undefined;

export function entriesOf(form: HTMLFormElement): Entries {
  const data = new FormData(form);
  return (name) => String(data.get(name) ?? "").trim() || undefined;
}

export function listed(text: string | undefined): string[] {
  return (text ?? "")
    .split(",")
    .map((part) => part.trim())
    .filter(Boolean);
}

export function lines(text: string | undefined): string[] {
  return (text ?? "")
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

/** For the first field of a form that opens. On a phone it lies below the lists, out of sight. */
export function focus(input: HTMLInputElement | null): void {
  input?.focus();
}

interface Props<Reply> {
  action: string;
  /** A question to be answered first, for what cannot be undone. */
  ask?: string;
  onCancel?: () => void;
  /** For a form that edits what it shows. */
  keepsEntries?: boolean;
  send: (entries: Entries) => Promise<Reply>;
  /** What to show once it has been accepted. */
  receipt?: (reply: Reply) => ReactNode;
  children: ReactNode;
}

/** A refusal keeps what was typed; success clears it. */
export function Form<Reply>({
  action,
  ask,
  onCancel,
  keepsEntries,
  send,
  receipt,
  children,
}: Props<Reply>) {
  const sending = useMutation({ mutationFn: send });
  const onSubmit = (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    if (ask && !confirm(ask)) return;
    const form = event.currentTarget;
    sending.mutate(entriesOf(form), { onSuccess: () => keepsEntries || form.reset() });
  };
  return (
    <form className="stack" onSubmit={onSubmit}>
      {children}
      <Refusal error={sending.error} />
      <div className="row">
        <button type="submit" className="primary" disabled={sending.isPending}>
          {action}
        </button>
        {onCancel && (
          <button type="button" onClick={onCancel}>
            Cancel
          </button>
        )}
      </div>
      {sending.isSuccess && receipt && <div role="status">{receipt(sending.data)}</div>}
    </form>
  );
}
