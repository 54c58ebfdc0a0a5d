import type { Schemas } from "../../api/client";
import { counted } from "../../format/quantity";
import { Badge, StateBadge } from "../../ui/Badge";

type Task = Schemas["Task"];

/** A task succeeds when it has run to its end, so only its results say whether all is well. */
export function JobState({ status, tasks }: { status: Task["status"]; tasks: Task[] }) {
  const count = (...statuses: string[]) =>
    tasks
      .flatMap(({ status_counts }) => Object.entries(status_counts))
      .reduce((sum, [name, number]) => sum + (statuses.includes(name) ? Number(number) : 0), 0);
  const failed = count("incorrect", "error");
  if (status !== "succeeded") return <StateBadge state={status} />;
  if (failed > 0) return <Badge tone="bad">{counted(failed, "result")} failed</Badge>;
  if (count("skipped") > 0 && count("ok", "unchecked") === 0)
    return <Badge tone="warn">all skipped</Badge>;
  return <StateBadge state={status} />;
}
