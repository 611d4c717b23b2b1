import { parseSlot, Schedule } from "@booking/calendar";

const CLEANING_MINUTES = 15;

export class Room {
  private readonly schedule = new Schedule();

  constructor(readonly name: string) {}

  book(time: string): boolean {
    const slot = parseSlot(time);
    if (!this.schedule.isFree(slot)) {
      return false;
    }
    this.schedule.reserve(slot);
    return true;
  }

  lockTime(): number {
    return this.schedule.closingTime() + CLEANING_MINUTES;
  }
}
