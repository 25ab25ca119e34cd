import { chmodSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import type { CliChange } from "./changed-cli-main.ts";
import { NODE_PATH } from "./hosts.ts";
import type { Sandbox } from "./sandbox.ts";

/**
 * A program that plays a later release of the CLI: it runs the real one, with a change to what goes in or comes out.
 * Returns its path, for `cli.command`. The functions of `change` are copied as text, so they can use no outer variable.
 */
export function changedCli(box: Sandbox, change: CliChange): string {
  const fields = Object.entries({ program: box.claude, ...change }).map(
    ([name, value]) => `${name}: ${typeof value === "function" ? value : JSON.stringify(value)}`,
  );
  const main = JSON.stringify(new URL("changed-cli-main.ts", import.meta.url));
  const path = box.write(
    join(mkdtempSync(join(box.home, "changed-")), "claude.mjs"),
    `#!${NODE_PATH}\nimport { playChange } from ${main};\nplayChange({ ${fields.join(", ")} });\n`,
  );
  chmodSync(path, 0o755);
  return path;
}
