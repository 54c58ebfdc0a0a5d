import type { ReactNode } from "react";
import type { Tone } from "./Badge";
import { ServerText } from "./ServerText";

export function Notice({ tone = "plain", children }: { tone?: Tone; children: ReactNode }) {
  return <div className={`notice ${tone}`}>{children}</div>;
}

/** A compiler's or a worker's words, with their line breaks. */
export function Message({ text, tone = "bad" }: { text: string | null; tone?: Tone }) {
  return (
    text && (
      <Notice tone={tone}>
        <pre className="message" tabIndex={0}>
          {text}
        </pre>
      </Notice>
    )
  );
}

/** Why an action was refused, beside the control that asked for it. */
export function Refusal({ error }: { error: Error | null }) {
  return (
    error && (
      <div className="notice bad" role="alert">
        <ServerText text={error.message} />
      </div>
    )
  );
}
