import { Badge } from "./Badge";

interface Props {
  sha: string;
  subject?: string | null;
  dirty?: boolean;
}

export function Commit({ sha, subject, dirty }: Props) {
  return (
    <span className="commit">
      <code title={sha}>{sha.slice(0, 7)}</code>
      {dirty && <Badge tone="warn">dirty</Badge>}
      {subject && (
        <span className="clip" title={subject}>
          {subject}
        </span>
      )}
    </span>
  );
}
