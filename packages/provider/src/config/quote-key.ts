import { printable } from "@pi-claude/user-setup/files";

const MAX_KEY_LENGTH = 80;

export function quoteKey(key: string): string {
  return `"${printable(key.slice(0, MAX_KEY_LENGTH))}${key.length > MAX_KEY_LENGTH ? "..." : ""}"`;
}
