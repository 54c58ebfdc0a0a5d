import { expect, test } from "vitest";
import { alignHistories, levelsBetween, type Point } from "./timeline";

function point(runId: number, day: number, sha: string | null): Point {
  const time = new Date(Date.UTC(2026, 0, day)).toISOString();
  return {
    resultId: runId,
    runId,
    time,
    measuredAt: time,
    sha,
    subject: null,
    status: "ok",
    value: 1,
    excluded: false,
    dirty: false,
  };
}

function runsBySlot(histories: Point[][], order: "commit" | "date") {
  return alignHistories(histories, order).map((slot) =>
    histories.map((_, line) => slot.points[line]?.runId),
  );
}

test("two testbeds line up by commit, and a commit that one missed keeps its place", () => {
  const first = [point(1, 1, "a"), point(2, 3, "c")];
  const second = [point(11, 1, "a"), point(12, 2, "b"), point(13, 3, "c")];
  expect(runsBySlot([first, second], "commit")).toEqual([
    [1, 11],
    [undefined, 12],
    [2, 13],
  ]);
});

test("reruns of a commit, and runs with no commit, are never merged", () => {
  const first = [point(1, 1, "a"), point(2, 1, "a"), point(3, 2, null)];
  expect(runsBySlot([first, [point(4, 3, null)]], "commit")).toHaveLength(4);
});

test("a commit with an early clock stays after its parent, except by date", () => {
  const history = [point(1, 5, "parent"), point(2, 1, "child")];
  expect(runsBySlot([history], "commit")).toEqual([[1], [2]]);
  expect(runsBySlot([history], "date")).toEqual([[2], [1]]);
});

test("the noise band ignores a spike, and a level of two points has none", () => {
  const [level, ...others] = levelsBetween([9, 10, 11, null, 10, 500, 20, 21], [6]);
  expect(level).toEqual({ from: 0, to: 5, median: 10, sigma: 1.4826 / Math.SQRT2 });
  expect(others).toEqual([]);
});
