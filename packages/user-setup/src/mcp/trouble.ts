import type { Row } from "./report.ts";

/** Tells of each server's trouble once, and again only after the server has been well. */
export function troubleTeller(notify: (text: string) => void): (rows: Row[], waited: boolean) => void {
  const told = new Set<string>();
  return (rows, waited) => {
    for (const { name, health, detail, remedy } of rows) {
      if (health === "ok") told.delete(name);
      // A start is slow only once a prompt has waited for it.
      if (health === "ok" || (health === "starting" && !waited) || told.has(name)) continue;
      told.add(name);
      notify(`MCP ${name}: ${detail} ${remedy}`);
    }
  };
}
