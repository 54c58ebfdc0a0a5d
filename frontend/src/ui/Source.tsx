import { memo, useMemo } from "react";
import { highlight, type Piece } from "./highlight";
import { Panel } from "./Panel";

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

function DiffLine({ line, path }: { line: string; path: string }) {
  const sign = line.charAt(0);
  const className = DIFF_CLASSES[sign];
  return className === "skipped" ? (
    <Line gutter="" className={className} pieces={[{ text: line, kind: "" }]} />
  ) : (
    <Line gutter={sign} className={className} pieces={highlight(line.slice(1), path).flat()} />
  );
}

/** A unified diff of one file. The sign in the gutter says what the colour says. */
export const Diff = memo(function Diff({ path, diff }: { path: string; diff: string }) {
  const lines = diff.replace(/\n$/, "").split("\n");
  const firstHunk = lines.findIndex((line) => line.startsWith("@@"));
  return (
    <Panel title={path} flush>
      <pre className="code" tabIndex={0}>
        <code>
          {lines.slice(Math.max(0, firstHunk)).map((line, index) => (
            <DiffLine key={index} line={line} path={path} />
          ))}
        </code>
      </pre>
    </Panel>
  );
});
