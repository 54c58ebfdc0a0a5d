import { expect, test } from "vitest";
import { timeScale } from "./scales";

const DAY = 864e5;

test.each([1, 7, 30, 91, 365])("%i days on a phone have two dates or more", (days) => {
  for (let end = 20_000; end < 20_030; end += 0.7) {
    const { ticks } = timeScale((end - days) * DAY, end * DAY, 3);
    expect(ticks.length).toBeGreaterThanOrEqual(2);
  }
});

test("no span from seconds to a day crowds a phone's axis", () => {
  for (let span = 3e3; span < DAY; span *= 1.1) {
    expect(timeScale(20_000 * DAY, 20_000 * DAY + span, 3).ticks.length).toBeLessThanOrEqual(4);
  }
});
