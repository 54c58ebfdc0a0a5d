import { expect, test } from "vitest";
import { shareOfLimit } from "./limit";

test.each([
  [null, 0.02, "≥2.00%"],
  [0, 0.02, "2.00%"],
  [1e9, 0.02, "2.00%"],
  [null, 1.1, "110%"],
  [null, null, "–"],
])("with %s FLOPs, a share of %s reads %s", (flops, share, written) => {
  expect(shareOfLimit({ counts: { flops }, rates: { share } })).toBe(written);
});
