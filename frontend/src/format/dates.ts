const SPANS: [seconds: number, name: string][] = [
  [86_400, "d"],
  [3600, "h"],
  [60, "min"],
];
const RECENT_S = 30 * 86_400;

const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function moment(time: string): string {
  return MOMENT.format(new Date(time));
}

/** `5 min ago` or `in 2 h` for a near time, and the date for a far one. */
export function relative(time: string, now = Date.now()): string {
  const elapsed_s = (now - Date.parse(time)) / 1000;
  const size_s = Math.abs(elapsed_s);
  if (size_s > RECENT_S) return DAY.format(new Date(time));
  const span = SPANS.find(([seconds]) => size_s >= seconds);
  if (!span) return elapsed_s > -5 ? "just now" : "within a minute";
  const amount = `${Math.floor(size_s / span[0])} ${span[1]}`;
  return elapsed_s > 0 ? `${amount} ago` : `in ${amount}`;
}

/** As a `datetime-local` input holds it. */
export function localInput(time: string): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}
