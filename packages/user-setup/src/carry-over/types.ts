import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import type { SetupOptions } from "../types.ts";

export type Kind = "instructions" | "skills" | "commands";

export interface CarryOverOptions extends SetupOptions {
  settings(): Record<Kind, boolean> & {
    configDir?: string;
    /** The provider sends the `claude` program's system prompt in place of pi's. That program reads CLAUDE.md itself. */
    replacesPrompt?: boolean;
  };
  /** pi's own function of this name. */
  parseFrontmatter: ParseFrontmatter;
  /** Whether pi would load this project's own skills. */
  trustsProject(ctx: ExtensionContext): boolean;
}

export type ParseFrontmatter = (text: string) => { frontmatter: unknown };

/** A row of the doctor's report. It names files, and quotes nothing from them. */
export interface CarryOverCheck {
  /** `note` is worth knowing, and stops nothing. */
  result: "ok" | "note" | "fix";
  name: string;
  detail: string;
  remedy?: string;
}

/** A file that was left out, in whole or in part. */
export interface Omission {
  path: string;
  reason: string;
  /** It follows from a name that is taken or from the user's choice, so only the doctor mentions it. */
  expected?: boolean;
}

/** Where to look. `cwd` and `home` are free of links. */
export interface Place {
  cwd: string;
  home: string;
  /** Claude Code's own folder, usually `~/.claude`. */
  userFolder: string;
  parseFrontmatter: ParseFrontmatter;
}
