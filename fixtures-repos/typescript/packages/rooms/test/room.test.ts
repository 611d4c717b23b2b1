import { describe, expect, it } from "vitest";
import { Room } from "../src/index.js";

describe("Room", () => {
  it("refuses a double booking", () => {
    const room = new Room("Atrium");
    expect(room.book("09:00-10:00")).toBe(true);
    expect(room.book("09:30-10:30")).toBe(false);
  });

  it("is locked after the last meeting", () => {
    const room = new Room("Atrium");
    room.book("16:00-17:00");
    room.book("09:00-10:00");
    expect(room.lockTime()).toBe(17 * 60 + 15);
  });
});
