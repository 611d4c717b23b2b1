import { describe, expect, it } from "vitest";
import { overlaps, parseSlot } from "../src/slot.js";

describe("overlaps", () => {
  it.each([
    ["09:00-10:00", "09:30-11:00", true],
    ["09:00-10:00", "10:00-11:00", false],
  ])("compares %s with %s", (a, b, expected) => {
    expect(overlaps(parseSlot(a), parseSlot(b))).toBe(expected);
  });
});

it("rejects a slot that ends before it starts", () => {
  expect(() => parseSlot("10:00-09:00")).toThrow(RangeError);
});
