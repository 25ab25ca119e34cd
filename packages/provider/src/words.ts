// Counts, sizes and times as the user reads them.

export { counted } from "@pi-claude/user-setup/files";

const MINUTES = { hour: 60, day: 24 * 60 };

/** 950, 12.3k, 200k, 1M. */
export function short(tokens: number): string {
  return tokens.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 }).replace("K", "k");
}

/** 48 kB, 1.2 MB. */
export function inBytes(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1000)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** 100% only for a limit that is spent. */
export function percent(used: number): string {
  return `${used >= 1 ? 100 : Math.min(99, Math.round(used * 100))}%`;
}

/** "9:30 PM, in 2h 5m". */
export function describeReset(time: number, now: number = Date.now()): string {
  return `${clockTime(time, now)}, in ${timeLeft(time - now)}`;
}

/** "3d 11h", "2h 5m" or "42s". */
export function timeLeft(ms: number): string {
  if (ms < 59_000) return `${Math.max(0, Math.ceil(ms / 1000))}s`;
  const left = Math.ceil(ms / 60_000);
  const [days, hours] = [Math.floor(left / MINUTES.day), Math.floor((left % MINUTES.day) / MINUTES.hour)];
  const parts = days > 0 ? [`${days}d`, `${hours}h`] : [`${hours}h`, `${left % MINUTES.hour}m`];
  return parts.filter((part) => !part.startsWith("0")).join(" ");
}

/** In the user's locale and time zone, with the weekday unless it is today, and the date from six days on. */
export function clockTime(time: number, now: number = Date.now()): string {
  const today = new Date(time).toDateString() === new Date(now).toDateString();
  const isFar = time - now >= 6 * MINUTES.day * 60_000;
  return new Date(time).toLocaleString(undefined, {
    ...(isFar ? { month: "short", day: "numeric" } : { weekday: today ? undefined : "short" }),
    hour: "numeric",
    minute: "2-digit",
  });
}
