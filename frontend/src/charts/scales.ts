export interface Scale {
  /** From 0 at the low end to 1 at the high end. */
  place: (value: number) => number;
  ticks: number[];
  /** In place of the ticks' own values. */
  labels?: string[];
}

export function extent(values: number[]): [number, number] {
  return [
    values.reduce((a, b) => Math.min(a, b), Infinity),
    values.reduce((a, b) => Math.max(a, b), -Infinity),
  ];
}

export function linearScale(low: number, high: number, mostTicks: number): Scale {
  const span = high - low || Math.abs(high) || 1;
  const decade = 10 ** Math.floor(Math.log10(span / mostTicks));
  const step = ([1, 2, 5].find((factor) => span / (factor * decade) <= mostTicks) ?? 10) * decade;
  const first = Math.ceil(low / step);
  const ticks = Array.from(
    { length: Math.floor(high / step) - first + 1 },
    (_, index) => (first + index) * step,
  );
  return { ticks, place: (value) => (value - low) / span };
}

export function logScale(low: number, high: number, mostTicks: number, base = 10): Scale {
  const log = (value: number) => Math.log(value) / Math.log(base);
  const [first, last] = [Math.floor(log(low)), Math.ceil(log(high))];
  const factors = base === 10 && (log(high) - log(low)) * 3 <= mostTicks ? [1, 2, 5] : [1];
  const round = Array.from({ length: last - first + 1 }, (_, index) => base ** (first + index))
    .flatMap((power) => factors.map((factor) => factor * power))
    .filter((tick) => tick >= low && tick <= high);
  const stride = Math.ceil(round.length / mostTicks);
  const ticks =
    round.length < (high / low < base ? 4 : 2)
      ? linearScale(low, high, mostTicks).ticks
      : round.filter((_, index) => index % stride === 0);
  return { ticks, place: (value) => (log(value) - log(low)) / (log(high) - log(low)) };
}

/** Gives each name an equal place, by its index, so that 4095 and 4096 lie apart. */
export function evenScale(names: string[], mostTicks: number): Scale {
  const stride = Math.ceil(names.length / mostTicks);
  const isShown = (_: unknown, index: number) => index % stride === 0;
  return {
    ticks: [...names.keys()].filter(isShown),
    labels: names.filter(isShown),
    place: (index) => (index + 0.5) / names.length,
  };
}

const [SECOND, MINUTE, HOUR, DAY] = [1e3, 6e4, 36e5, 864e5];
/** Each is at most about twice the last, or falling back to that one would crowd a phone's axis. */
const TIME_STEPS = [
  ...[1, 2, 3, 5, 10, 15, 30].map((count) => count * SECOND),
  ...[1, 2, 3, 5, 10, 15, 30].map((count) => count * MINUTE),
  ...[1, 2, 3, 6, 12].map((count) => count * HOUR),
  ...[1, 2, 3, 4, 7, 14, 30, 61, 91, 182, 365].map((count) => count * DAY),
];

/** Of times in milliseconds, with ticks at round local times. */
export function timeScale(low: number, high: number, mostTicks: number): Scale {
  const span = high - low || 1;
  const fitting = TIME_STEPS.find((each) => span / each <= mostTicks) ?? span / mostTicks;
  // One date gives no scale, so the span must hold two steps.
  const step =
    fitting <= span / 2 ? fitting : (TIME_STEPS.findLast((each) => each <= span / 2) ?? fitting);
  const offset = new Date(high).getTimezoneOffset() * MINUTE;
  const first = Math.ceil((low - offset) / step) * step + offset;
  const ticks = Array.from(
    { length: Math.max(0, Math.floor((high - first) / step) + 1) },
    (_, index) => first + index * step,
  );
  const format = new Intl.DateTimeFormat(
    undefined,
    step < DAY
      ? { timeStyle: step < MINUTE ? "medium" : "short" }
      : { month: "short", ...(span > 366 * DAY ? { year: "numeric" } : { day: "numeric" }) },
  );
  return {
    ticks,
    labels: ticks.map((tick) => format.format(tick)),
    place: (value) => (value - low) / span,
  };
}
