import { expect, test } from "vitest";
import { shareText } from "./share";

test.each([
  [0.02, "lower_bound", "≥2.00%"],
  [0.02, null, "2.00%"],
  [1.1, null, "110%"],
  [3.51, "implausible", "?"],
  [null, null, "–"],
] as const)("a share of %s with the caveat %s reads %s", (share, caveat, written) => {
  expect(shareText(share, caveat)).toBe(written);
});
