export type Params = Record<string, string | number | boolean>;

export function describeParams(params: Params, separator = " "): string {
  return Object.entries(params)
    .map(([name, value]) => `${name}=${value}`)
    .join(separator);
}

/** The params on which every one of `all` agrees. */
export function sharedParams(all: Params[]): Params {
  const [first = {}] = all;
  return Object.fromEntries(
    Object.entries(first).filter(([name, value]) => all.every((other) => other[name] === value)),
  );
}

export function withoutParams(params: Params, omitted: Params): Params {
  return Object.fromEntries(
    Object.entries(params).filter(([name]) => !Object.hasOwn(omitted, name)),
  );
}

/** Reads `m=512, n=512`. Throws an error that names the part which is not `name=value`. */
export function parseParams(text: string): Params {
  const parts = text
    .replace(/\s*=\s*/g, "=")
    .split(/[\s,]+/)
    .filter(Boolean);
  return Object.fromEntries(
    parts.map((part) => {
      const [, name, value] = /^([^=]+)=([^=]+)$/.exec(part) ?? [];
      if (!name || !value) throw new Error(`“${part}” is not of the form name=value.`);
      return [name, Number.isFinite(Number(value)) ? Number(value) : value];
    }),
  );
}

/** Where space is short, as `m=n=512 k=64 f16`: equal sizes share a value, and a precision stands alone. */
export function briefParams(params: Params): string {
  const entries = Object.entries(params);
  return entries
    .map(([name, value], index) => {
      if (typeof value === "string" && ["dtype", "math"].includes(name)) return `${value} `;
      return typeof value === "number" && value > 1 && entries[index + 1]?.[1] === value
        ? `${name}=`
        : `${name}=${value} `;
    })
    .join("")
    .trim();
}
