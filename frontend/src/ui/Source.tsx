import { useMemo } from "react";
import { highlight, type Piece } from "./highlight";

function Line({
  gutter,
  pieces,
  className = "",
}: {
  gutter: string;
  pieces: Piece[];
  className?: string;
}) {
  return (
    <span className={`line ${className}`} data-gutter={gutter}>
      {pieces.map(({ text, kind }, index) =>
        kind ? (
          <span key={index} className={`token ${kind}`}>
            {text}
          </span>
        ) : (
          text
        ),
      )}
    </span>
  );
}

export function Source({ path, text }: { path: string; text: string }) {
  const lines = useMemo(() => highlight(text, path), [text, path]);
  return (
    <pre className="code" tabIndex={0}>
      <code>
        {lines.map((pieces, index) => (
          <Line key={index} gutter={String(index + 1)} pieces={pieces} />
        ))}
      </code>
    </pre>
  );
}

const DIFF_CLASSES: Record<string, string> = {
  "+": "added",
  "-": "removed",
  "@": "skipped",
  "\\": "skipped",
};

/** A unified diff. The sign in the gutter says what the colour says. */
export function Diff({ path, diff }: { path: string; diff: string }) {
  const lines = diff.replace(/\n$/, "").split("\n");
  const hunks = lines.slice(
    Math.max(
      0,
      lines.findIndex((line) => line.startsWith("@@")),
    ),
  );
  return (
    <pre className="code" tabIndex={0}>
      <code>
        {hunks.map((line, index) => {
          const className = DIFF_CLASSES[line.charAt(0)];
          if (className === "skipped")
            return (
              <Line
                key={index}
                gutter=""
                className={className}
                pieces={[{ text: line, kind: "" }]}
              />
            );
          return (
            <Line
              key={index}
              gutter={line.charAt(0)}
              className={className}
              pieces={highlight(line.slice(1), path).flat()}
            />
          );
        })}
      </code>
    </pre>
  );
}
