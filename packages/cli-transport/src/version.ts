// How messages speak of the CLI's version.

/**
 * The version that the tests run.
 * @internal
 */
export const TESTED_VERSION = "2.1.358";

/**
 * Only an old CLI does not tell its version.
 * @internal
 */
export function isBefore(version: string | undefined, other: string): boolean {
  return version === undefined || version.localeCompare(other, "en", { numeric: true }) < 0;
}

/**
 * The subject of a sentence about what this version does.
 * @internal
 */
export function nameOf(version: string | undefined): string {
  return version === undefined ? "This claude program" : `Claude Code ${version}`;
}

/**
 * What the user can do about a CLI that does not do as pi asks.
 * @internal
 */
export function wayOut(version: string | undefined): string {
  if (isBefore(version, TESTED_VERSION)) return 'Run "claude update".';
  if (version === TESTED_VERSION) return "Check any wrapper in cli.command, or update pi-claude.";
  return `Update pi-claude, or go back to the tested version with "claude install ${TESTED_VERSION}".`;
}
