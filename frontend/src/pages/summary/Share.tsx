import { Link } from "wouter";
import { BASE } from "../../api/base";
import { shellWord } from "../../format/shell";
import { Copyable } from "../../ui/Copy";
import { withQuery } from "../../ui/useSearch";

export function Share({ project }: { project: string }) {
  // Markdown ends a link at a bracket, which `encodeURIComponent` leaves.
  const name = encodeURIComponent(project).replaceAll("(", "%28").replaceAll(")", "%29");
  const badge = `${location.origin}${BASE}/api/v1/projects/${name}/badge.svg`;
  const page = location.origin + BASE + withQuery("/", { project });
  return (
    <details>
      <summary className="muted">A report, a weekly digest or a badge</summary>
      <div className="panel padded stack tight">
        <p>This page as text, Markdown or one HTML file:</p>
        <Copyable text={`kernelwatch report --project ${shellWord(project)} --since 7d`} />
        <p>
          For a digest each Monday, tick it on a <Link href="/settings/channels">channel</Link>. For
          a README, where reading this server needs no token:
        </p>
        <Copyable text={`[![Kernel performance](${badge})](${page})`} />
      </div>
    </details>
  );
}
