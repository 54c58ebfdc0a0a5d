export function seriesName({ operation, kernel }: { operation: string | null; kernel: string }) {
  return operation && operation !== kernel ? `${operation}/${kernel}` : kernel;
}

/** The parts that are given, as `gemm · f32 · h100`. */
export function dotted(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(" · ");
}

/** A recorded key and its value as people write them: `power_limit_w` is `power limit`, in W. */
export function spelledOut(key: string): [name: string, unit: string] {
  const [, name = key, unit = ""] = /^(.+)_(mhz|w)$/.exec(key) ?? [];
  return [name.replaceAll("_", " "), unit && `\u00a0${unit === "w" ? "W" : "MHz"}`];
}
