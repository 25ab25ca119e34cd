// pi and the CLI tell the model the date, so two requests differ if midnight falls between them.

/** A zone whose midnight is at least three hours after this process began. The process and its sandboxes use it. */
export const TIME_ZONE = new Date(performance.timeOrigin).getUTCHours() < 21 ? "UTC" : "Etc/GMT+12";
process.env.TZ = TIME_ZONE;

/** A time zone where it is late in the evening, and one where the next day has begun. */
export function zonesRoundMidnight(): string[] {
  const midnight = ((34 - new Date().getUTCHours()) % 24) - 10;
  // In these names, a plus sign means behind UTC.
  return [midnight - 2, midnight].map((hours) => `Etc/GMT${hours > 0 ? "-" : "+"}${Math.abs(hours)}`);
}
