// A project's servers, hooks and plugins come with a cloned repository, so they run only once the user has seen their text.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { fieldsIn, readSettings } from "./files/json.ts";
import { digestOf } from "./files/text.ts";

const VERSION = 1;

/** Something in a file that needs the user's approval. */
export interface Approvable {
  path: string;
  digest: string;
  approval: "approved" | "changed" | "none";
}

/** What a command has to say. */
export interface Outcome {
  text: string;
  failed: boolean;
}

export const done = (text: string): Outcome => ({ text, failed: false });
export const refused = (text: string): Outcome => ({ text, failed: true });

/** What the user has allowed. One record a file, so two pi processes lose nothing. */
export class Approvals {
  readonly #folder: string;

  constructor(agentDir: string, kind: "mcp" | "hook" | "plugin") {
    this.#folder = join(agentDir, `claude-${kind}-approvals`);
  }

  /** The digest of what was approved at that path. A damaged record, or a later version's, approves nothing. */
  get(path: string): string | undefined {
    const { version, sha256 } = fieldsIn(readSettings(this.#record(path)));
    return version === VERSION && typeof sha256 === "string" ? sha256 : undefined;
  }

  set(path: string, sha256: string): void {
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    writeFileSync(this.#record(path), `${JSON.stringify({ version: VERSION, path, sha256 })}\n`, { mode: 0o600 });
  }

  of(path: string, digest: string): Approvable {
    const approved = this.get(path);
    return { path, digest, approval: approved === digest ? "approved" : approved ? "changed" : "none" };
  }

  /** Carries out `approve [code]`. Without a code, the user is asked about each file. */
  async approve<File extends Approvable>(
    files: File[],
    code: string,
    ctx: ExtensionContext,
    question: (file: File) => [title: string, text: string],
  ): Promise<Outcome> {
    const open = files.filter(({ approval }) => approval !== "approved");
    if (open.length === 0) return done("Already approved.");
    if (!code && !ctx.hasUI) return refused("Not approved: read what would run, then give the code below.");
    const chosen = code ? open.filter((file) => codeOf(file) === code.toLowerCase()).slice(0, 1) : open;
    if (chosen.length === 0) return refused("Not approved: that code is for other content.");
    let outcome = refused("Not approved.");
    for (const file of chosen) {
      if (!code && !(await ctx.ui.confirm(...question(file)))) continue;
      // The digest is of what was shown. A file that changed during the question stays unapproved.
      outcome = save("Approval saved.", () => this.set(file.path, file.digest));
      if (outcome.failed) break;
    }
    return outcome;
  }

  revoke(files: Approvable[]): Outcome {
    return save("Approval withdrawn.", () => {
      for (const { path } of files) rmSync(this.#record(path), { force: true });
    });
  }

  #record(path: string): string {
    return join(this.#folder, `${digestOf(path)}.json`);
  }
}

/** Reads the arguments `[approve [code] | revoke]`. Undefined for any others. */
export function parseAction(args: string): { action: string; code: string } | undefined {
  const [action = "", code = "", ...rest] = args.trim().toLowerCase().split(/\s+/);
  const isKnown = action === "" || (action === "approve" && rest.length === 0) || (action === "revoke" && !code);
  return isKnown ? { action, code } : undefined;
}

/** Ties an approval to what was shown. Long enough that a project cannot prepare two files with the same one. */
export function codeOf({ digest }: Approvable): string {
  return digest.slice(0, 32);
}

function save(success: string, write: () => void): Outcome {
  try {
    write();
    return done(success);
  } catch (error) {
    return refused(`Your choice was not saved (${(error as NodeJS.ErrnoException).code}). Check pi's agent folder.`);
  }
}
