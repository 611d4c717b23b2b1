/** Minutes since midnight; `end` is exclusive. */
export interface Slot {
  start: number;
  end: number;
}

function parseTime(text: string): number {
  const [hours, minutes] = text.split(":").map(Number);
  return hours * 60 + minutes;
}

export function parseSlot(text: string): Slot {
  const [start, end] = text.split("-").map(parseTime);
  if (!(start < end)) {
    throw new RangeError(`empty slot: ${text}`);
  }
  return { start, end };
}

export function overlaps(a: Slot, b: Slot): boolean {
  return a.start < b.end && b.start < a.end;
}
