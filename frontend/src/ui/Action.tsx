import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { ServerText } from "./ServerText";

interface Props {
  send: () => Promise<unknown>;
  /** A question to be answered first, for what cannot be undone. */
  ask?: string;
  className?: string;
  children: ReactNode;
}

/** A button that writes. */
export function Action({ send, ask, className, children }: Props) {
  const sending = useMutation({ mutationFn: send });
  return (
    <>
      <button
        type="button"
        className={className}
        disabled={sending.isPending}
        onClick={() => (!ask || confirm(ask)) && sending.mutate()}
      >
        {children}
      </button>
      {sending.error && (
        <span className="bad small wrap refusal" role="alert">
          <ServerText text={sending.error.message} />
        </span>
      )}
    </>
  );
}
