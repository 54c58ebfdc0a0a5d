const TIME_UNITS: [seconds: number, name: string][] = [
  [1, "s"],
  [1e-3, "ms"],
  [1e-6, "µs"],
  [1e-9, "ns"],
];
const BYTE_UNITS = ["B", "KiB", "MiB", "GiB", "TiB"];
/** Units that are written with no space, or that are no unit at all. */
const SUFFIXES: Record<string, string> = { ratio: "×", "%": "%", relative: "", count: "", "": "" };

const NO_BREAK = "\u00a0";

const LARGE_COUNT = new Intl.NumberFormat("en-US", {
  notation: "compact",
  compactDisplay: "long",
  minimumSignificantDigits: 3,
  maximumSignificantDigits: 3,
});

export const MISSING = "–";

/** Outside `least` to a billion, with an exponent. */
function figures(value: number, least = 1e-3): string {
  const rounded = Number(value.toPrecision(3));
  if (rounded === 0) return "0";
  const size = Math.abs(rounded);
  if (size < least || size >= 1e9) return rounded.toExponential(2);
  if (size >= 1000) return rounded.toLocaleString("en-US");
  return rounded.toFixed(Math.max(0, 2 - Math.floor(Math.log10(size))));
}

function timeUnit(seconds: number): [number, string] {
  const size = Math.abs(Number(seconds.toPrecision(3)));
  return TIME_UNITS.find(([scale]) => size >= scale) ?? [1e-9, "ns"];
}

function withUnit(number: string, unit: string): string {
  return number + (Object.hasOwn(SUFFIXES, unit) ? SUFFIXES[unit] : NO_BREAK + unit);
}

/** Three significant figures and a unit, as `506 µs`. */
export function quantity(value: number | null | undefined, unit = "s"): string {
  if (value == null) return MISSING;
  if (unit === "share") return percent(value);
  if (unit === "GFLOP/s" && value >= 1000) return withUnit(figures(value / 1000), "TFLOP/s");
  if (unit === "bytes" && value >= 0) return bytes(value);
  if (unit === "ratio") return withUnit(figures(value, 1e-6), unit);
  if ((unit === "count" || unit === "") && value >= 1e6)
    return LARGE_COUNT.format(value).replace(" ", NO_BREAK);
  if (unit !== "s") {
    const isSmallCount = Number.isInteger(value) && Math.abs(value) < 1000;
    return withUnit(isSmallCount ? String(value) : figures(value), unit);
  }
  const [scale, name] = timeUnit(value);
  return withUnit(figures(value / scale), name);
}

function scaledTick(value: number, unit: string): { scaled: number; name: string } {
  if (unit === "share") return scaledTick(value * 100, "%");
  const [scale, name] =
    unit === "s" ? timeUnit(value) : [1, unit === "ratio" || unit === "%" ? unit : ""];
  return { scaled: Number((value / scale).toPrecision(7)), name };
}

/** Labels keep every digit, since neighbours may differ only in the fifth. Even steps share their decimals. */
export function tickLabels(values: number[], unit: string): string[] {
  const ticks = values.map((value) => scaledTick(value, unit));
  const [first = 0, second = 0] = values;
  const isEven = values.every(
    (value, at) => Math.abs((value - first) / (second - first) - at) < 1e-3,
  );
  const decimals = (scaled: number) => String(scaled).split(".")[1]?.length ?? 0;
  return ticks.map(({ scaled, name }) => {
    if (scaled === 0) return "0";
    const size = Math.abs(scaled);
    if (size < 1e-4 || size >= 1e8) return withUnit(scaled.toExponential(), name);
    const peers = ticks.filter((tick) => isEven && tick.name === name).map((tick) => tick.scaled);
    const minimumFractionDigits = Math.max(...[scaled, ...peers].map(decimals));
    return withUnit(scaled.toLocaleString("en-US", { minimumFractionDigits }), name);
  });
}

export function percent(share: number | null | undefined): string {
  if (share == null) return MISSING;
  const size = Math.abs(share * 100);
  if (size > 0 && size < 0.005) return "<0.01%";
  return `${size < 1 ? size.toFixed(size === 0 ? 0 : 2) : figures(size)}%`;
}

export function signedPercent(effect: number): string {
  return (effect > 0 ? "+" : effect < 0 ? "−" : "") + percent(effect);
}

export function bytes(count: number): string {
  const power = Math.min(Math.floor(Math.log2(Math.max(count, 1)) / 10), BYTE_UNITS.length - 1);
  return power === 0
    ? quantity(count, "B")
    : withUnit(figures(count / 1024 ** power), BYTE_UNITS[power] ?? "");
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en-US")} ${count === 1 ? one : many}`;
}

/** A share as it is typed into a field of percent. */
export function typedPercent(share: number | null | undefined): number | "" {
  return share ? Number((share * 100).toPrecision(10)) : "";
}
