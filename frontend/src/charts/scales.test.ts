import { expect, test } from "vitest";
import { timeScale } from "./scales";

const DAY = 864e5;

test.each([1, 7, 30, 91, 365])("%i days on a phone have two dates or more", (days) => {
  for (let end = 20_000; end < 20_030; end += 0.7) {
    const { ticks } = timeScale((end - days) * DAY, end * DAY, 3);
    expect(ticks.length).toBeGreaterThanOrEqual(2);
  }
});
