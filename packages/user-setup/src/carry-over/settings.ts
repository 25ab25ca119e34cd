import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { sameFolder } from "@pi-claude/cli-transport/process";
import { findRepository, isInside } from "../files/folders.ts";
import type { Fields } from "../files/json.ts";
import type { FoundPlugins } from "../plugins/types.ts";
import type { ClaudeSettings } from "../settings/claude-settings.ts";
import type { GuardOptions, SetupOptions } from "../setup.ts";

export type Kind = "instructions" | "skills" | "commands" | "plugins" | "memory";

export interface CarryOverOptions extends SetupOptions {
  settings(): Record<"instructions" | "skills" | "commands", boolean> & {
    plugins?: boolean;
    memory?: boolean;
    configDir?: string;
    /** The provider sends the `claude` program's system prompt in place of pi's. That program reads CLAUDE.md itself. */
    replacesPrompt?: boolean;
  };
  /** pi's own function of this name. */
  parseFrontmatter: ParseFrontmatter;
  /** The context files that pi finds for a folder. A session that lacks them gets no instructions or memory either. */
  contextFiles?(cwd: string): { path: string; content: string }[];
  /** Whether pi's file tools drop a leading `@` from a path, and make its odd spaces plain. */
  tidiesPaths?: boolean;
  /** Whether pi would load this project's own skills. */
  trustsProject(ctx: ExtensionContext): boolean;
  /**
   * The plugins, where the guards have already read them.
   * @internal
   */
  plugins?(ctx: ExtensionContext): FoundPlugins;
  /** Claude Code's rules, where they are on. */
  rules?(ctx: ExtensionContext): Promise<Place["rules"]>;
  /** With it, Esc ends a shell line, and `pi -p` fails when a prompt is not sent. */
  host?: Pick<NonNullable<GuardOptions["host"]>, "cancellable" | "printAnswer">;
}

export type ParseFrontmatter = (text: string) => { frontmatter: unknown };

/** A file that was left out, in whole or in part. */
export interface Omission {
  path: string;
  reason: string;
  remedy?: string;
  /** It follows from a name that is taken or from the user's choice, so only the doctor mentions it. */
  expected?: boolean;
}

/** Where to look. `cwd` and `home` are free of links. */
export interface Place {
  cwd: string;
  home: string;
  /** Claude Code's own folder, usually `~/.claude`. */
  userFolder: string;
  settings: ClaudeSettings;
  parseFrontmatter: ParseFrontmatter;
  tidiesPaths?: boolean;
  rules?: { forbidsReading(path: string): boolean };
}

/** The settings that Claude Code reads here. A later one wins. One that cannot be read joins `omissions`. */
export function claudeSettings({ settings }: Place, omissions: Omission[] = []): Fields[] {
  return settings.files().map(({ path, fields, problem }) => {
    if (problem) omissions.push({ path, reason: `what it turns off stays on, since it cannot be read (${problem})` });
    return fields;
  });
}

/**
 * From the working folder up to the top of its checkout. The home folder is no project, even when it is a checkout, or
 * anything unpacked below it could reach all of the user's files.
 */
export function projectFolders({ cwd, home }: Place): string[] {
  const { folders } = findRepository(cwd);
  return (folders.some((folder) => isInside(folder, home)) ? [cwd] : folders).filter(
    (folder) => !sameFolder(folder, home),
  );
}
