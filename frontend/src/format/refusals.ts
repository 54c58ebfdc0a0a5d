/** Keys of the API that the forms call something else. */
const LABELS: Record<string, string> = {
  commit_url: "commit URL",
  url: "URL",
  cron: "cron line",
  timezone: "time zone",
  muted_until: "mute until",
  to: "new name",
  into: "merge into",
};
const WRAPPERS = ["body", "query", "job"];

/** `job.shapes.0.n: must be…`, as the API names a field, becomes `Shapes 1, n: must be…`. */
export function inFormTerms(detail: string, field: string | undefined): string {
  if (!field || !detail.startsWith(`${field}: `)) return detail;
  const name = field
    .split(".")
    .filter((part, at) => at > 0 || !WRAPPERS.includes(part))
    .map((part, at) => {
      if (at > 0 && /^\d+$/.test(part)) return ` ${Number(part) + 1}`;
      const label = Object.hasOwn(LABELS, part) ? LABELS[part] : part.replaceAll("_", " ");
      return at > 0 ? `, ${part}` : label;
    })
    .join("")
    .replace(/^, /, "");
  const reason = detail.slice(field.length + 2);
  // A file's name, as in `kernelwatch.toml:3`, is already as people write it.
  if (/[:/]|\.toml/.test(field)) return detail;
  const text = name ? `${name}: ${reason}` : reason;
  return text.charAt(0).toUpperCase() + text.slice(1);
}
