import { overlaps, type Slot } from "./slot.js";

export class Schedule {
  private readonly slots: Slot[] = [];

  isFree(slot: Slot): boolean {
    return !this.slots.some((taken) => overlaps(taken, slot));
  }

  reserve(slot: Slot): void {
    this.slots.push(slot);
    this.slots.sort((a, b) => a.start - b.start);
  }

  closingTime(): number {
    return this.slots[this.slots.length].end;
  }
}
