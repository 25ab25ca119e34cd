// A project's servers, hooks and plugins come with a cloned repository, so they run only once the user has seen their text.
import { join } from "node:path";
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { ApprovalRecords } from "./approval-records.ts";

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

/** What the user has allowed. In a repository, an approval holds for the same text at the same place in each worktree. */
export class Approvals {
  readonly #records: ApprovalRecords;

  constructor(agentDir: string, kind: "mcp" | "hook" | "plugin") {
    this.#records = new ApprovalRecords(join(agentDir, `claude-${kind}-approvals`));
  }

  /** The digest that is approved for that path alone: outside a repository, or by an earlier release. */
  get(path: string): string | undefined {
    return this.#records.at(path)?.sha256;
  }

  set(path: string, sha256: string): void {
    this.#records.add(path, sha256);
  }

  of(path: string, digest: string): Approvable {
    let approval: Approvable["approval"] = "none";
    for (const { sha256 } of this.#records.holdingFor(path)) {
      if (sha256 === digest) return { path, digest, approval: "approved" };
      approval = "changed";
    }
    return { path, digest, approval };
  }

  /** Carries out `approve [code]`. Without a code, the user is asked about each file. */
  async approve<File extends Approvable>(
    files: File[],
    code: string,
    ctx: ExtensionContext,
    question: (file: File) => [title: string, text: string],
  ): Promise<Outcome> {
    const hasCode = (file: File): boolean => codeOf(file) === code.toLowerCase();
    const open = files.filter(({ approval }) => approval !== "approved");
    if (open.length === 0 || (files.some(hasCode) && !open.some(hasCode))) return done("Already approved.");
    if (!code && !ctx.hasUI) return refused("Not approved: read what would run, then give the code below.");
    const chosen = code ? open.filter(hasCode).slice(0, 1) : open;
    if (chosen.length === 0) return refused("Not approved: that code is for other content.");
    let outcome = refused("Not approved.");
    for (const file of chosen) {
      // A worktree within the main checkout has both copies of a file above it, and one answer is for both.
      if (!outcome.failed && this.of(file.path, file.digest).approval === "approved") continue;
      if (!code && !(await ctx.ui.confirm(...question(file)))) continue;
      // The digest is of what was shown. A file that changed during the question stays unapproved.
      outcome = save("Approval saved.", () => this.set(file.path, file.digest));
      if (outcome.failed) break;
    }
    return outcome;
  }

  revoke(files: Approvable[]): Outcome {
    return save("Approval withdrawn.", () => {
      for (const { path, digest } of files) this.#records.remove(path, digest);
    });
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
