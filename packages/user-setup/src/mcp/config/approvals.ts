import { createHash } from "node:crypto";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fieldsIn, readSettings } from "../../files/json.ts";

const VERSION = 1;

/** The content of each `.mcp.json` that the user has allowed. One record a file, so two pi processes lose nothing. */
export class Approvals {
  readonly #folder: string;

  constructor(agentDir: string) {
    this.#folder = join(agentDir, "claude-mcp-approvals");
  }

  /** The digest of what was approved at that path. A damaged record, or a later version's, approves nothing. */
  get(path: string): string | undefined {
    const { version, sha256 } = fieldsIn(readSettings(this.#record(path)));
    return version === VERSION && typeof sha256 === "string" ? sha256 : undefined;
  }

  set(path: string, sha256: string): void {
    const record = this.#record(path);
    mkdirSync(dirname(record), { recursive: true, mode: 0o700 });
    writeFileSync(record, `${JSON.stringify({ version: VERSION, path, sha256 })}\n`, { mode: 0o600 });
  }

  delete(path: string): void {
    rmSync(this.#record(path), { force: true });
  }

  #record(path: string): string {
    return join(this.#folder, `${digestOf(path)}.json`);
  }
}

export function digestOf(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}
