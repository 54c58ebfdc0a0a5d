import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { toCsv } from "./csv";
import { relative } from "./dates";
import { briefParams, parseParams } from "./params";
import { percent, quantity, signedPercent, tickLabels } from "./quantity";
import { shellWord } from "./shell";

test.each([
  [5.064e-4, "s", "506 µs"],
  [9.996e-4, "s", "1.00 ms"],
  [2e-10, "s", "0.200 ns"],
  [51234, "GFLOP/s", "51.2 TFLOP/s"],
  [3226, "GB/s", "3,230 GB/s"],
  [1, "ratio", "1.00×"],
  [9.28e-4, "ratio", "0.000928×"],
  [32, "", "32"],
  [2141667289, "count", "2.14 billion"],
  [3.21e-7, "", "3.21e-7"],
  [4.5, "constructor", "4.50 constructor"],
  [null, "s", "–"],
])("%s %s has three figures and its unit", (value, unit, written) => {
  expect(quantity(value, unit)).toBe(written.replace(" ", "\u00a0"));
});

test.each([
  [[5.0605e-4, 5.061e-4], "s", "506.05 µs|506.10 µs"],
  [[7.58e-6, 7.6e-6, 7.62e-6], "s", "7.58 µs|7.60 µs|7.62 µs"],
  [[7.5e-4, 1e-3, 1.25e-3], "s", "750 µs|1.00 ms|1.25 ms"],
  [[0.01, 1, 1000], "", "0.01|1|1,000"],
  [[0, 0.125, 0.25], "share", "0|12.5%|25.0%"],
])("the ticks %j read differently, and alike where their steps are even", (ticks, unit, labels) => {
  expect(tickLabels(ticks, unit).join("|")).toBe(labels.replaceAll(" ", "\u00a0"));
});

test("a change keeps its sign, and a tiny share is not rounded to nothing", () => {
  expect([signedPercent(0.0312), signedPercent(-0.5), percent(1e-6)]).toEqual([
    "+3.12%",
    "−50.0%",
    "<0.01%",
  ]);
});

test("times read relative to now, on either side of it", () => {
  const now = Date.parse("2026-03-01T12:00:00Z");
  expect(relative("2026-03-01T11:55:00Z", now)).toBe("5 min ago");
  expect(relative("2026-03-01T16:00:00+02:00", now)).toBe("in 2 h");
});

test("text that starts like a formula stays text in CSV, and numbers stay numbers", () => {
  expect(toCsv([["=1+1", " @SUM(A1)", "-x", -1.5, 'k<1, "a">', "a;=b", null]])).toBe(
    `'=1+1,' @SUM(A1),'-x,-1.5,"k<1, ""a"">","a;=b",\r\n`,
  );
});

test("a shape is read with commas or spaces, and a bad part is named", () => {
  expect(parseParams("m = 512, n=1e3 dtype=f16")).toEqual({ m: 512, n: 1000, dtype: "f16" });
  expect(() => parseParams("m=1 512")).toThrow("“512”");
});

test("a shell reads a quoted word back unchanged", () => {
  const text = 'it\'s $HOME `id` <a> "b"\n\\';
  expect(execFileSync("sh", ["-c", `printf %s ${shellWord(text)}`]).toString()).toBe(text);
});

test("brief params join equal sizes, but not scalars that happen to agree", () => {
  expect(briefParams({ m: 512, n: 512, k: 64, dtype: "f16", alpha: 1, beta: 1 })).toBe(
    "m=n=512 k=64 f16 alpha=1 beta=1",
  );
});
