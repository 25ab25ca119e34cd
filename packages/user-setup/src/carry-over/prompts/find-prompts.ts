import { existsSync } from "node:fs";
import { join } from "node:path";
import { managedFolder, sameFolder } from "@pi-claude/cli-transport/process";
import { findRepository, foldersUp, namesIn } from "../../files/folders.ts";
import type { Plugin } from "../../plugins/types.ts";
import type { Place } from "../settings.ts";
import type { Entry, Prompt, PromptOmission } from "./entry.ts";
import { settleNames } from "./names.ts";
import { pluginPrompts } from "./plugin-prompts.ts";
import { Policy } from "./policy.ts";
import { type Folder, PromptReader } from "./prompt-reader.ts";

export interface FoundPrompts {
  entries: Entry[];
  omissions: PromptOmission[];
  policy: Policy;
}

export interface Wanted {
  kinds: Prompt["kind"][];
  trusted: boolean;
  /** Each with only the parts that are wanted of it. */
  plugins?: Plugin[];
}

const UNTRUSTED = {
  reason: "you have not told pi to trust this project",
  remedy: "If you trust it, run /trust and then /reload, or start pi with --approve.",
};

/** The skills and commands for a folder, in Claude Code's order. For one name, the first wins. */
export function findPrompts(place: Place, { kinds, trusted, plugins = [] }: Wanted): FoundPrompts {
  const policy = new Policy(place.settings.files(), trusted);
  const reader = new PromptReader(place.parseFrontmatter);
  const read = (kind: Prompt["kind"]): Entry[] =>
    kinds.includes(kind)
      ? foldersOf(kind, place).flatMap((folder) => readIfAllowed(reader, kind, folder, policy, trusted))
      : [];
  const all = [...read("skills"), ...read("commands"), ...pluginPrompts(plugins, reader)];
  const { omissions } = reader;
  const entries = settleNames(
    all.map((entry) => policy.applyTo(entry, omissions)),
    omissions,
  );
  for (const kind of kinds.slice(0, 1)) omissions.push(...policy.mistakes.map((mistake) => ({ ...mistake, kind })));
  return { entries, omissions, policy };
}

/** Reads nothing from a folder that the organisation locks, or that the user does not trust. */
export function readIfAllowed(
  reader: PromptReader,
  kind: Prompt["kind"],
  folder: Folder,
  policy: Policy,
  trusted: boolean,
): Entry[] {
  const refusal = policy.refusalOf(kind, folder.source) ?? (folder.source === "project" && !trusted && UNTRUSTED);
  if (!refusal) return kind === "skills" ? reader.skillsIn(folder) : reader.commandsIn(folder);
  if (namesIn(folder.path).length > 0) reader.omissions.push({ kind, path: folder.path, ...refusal });
  return [];
}

function foldersOf(kind: Prompt["kind"], { cwd, home, userFolder }: Place): Folder[] {
  const inside = (folder: string): string => join(folder, ".claude", kind);
  // The search ends at the top of a checkout, and never reaches the home folder.
  const above = foldersUp(cwd);
  const atHome = above.findIndex((folder) => sameFolder(folder, home));
  const below = atHome < 0 ? above : above.slice(0, atHome);
  const top = below.find((folder) => existsSync(join(folder, ".git")));
  const project = (top ? below.slice(0, below.indexOf(top) + 1) : below).map((folder) => [folder, top ?? folder]);
  // A worktree that has none of its own uses those of the main checkout.
  const main = top && !existsSync(inside(top)) ? join(findRepository(top).key) : undefined;
  if (main && main !== top && !sameFolder(main, home)) project.push([main, main]);
  return [
    { path: inside(managedFolder()), source: "managed" },
    { path: join(userFolder, kind), source: "user" },
    ...project.map(([folder = "", within]): Folder => ({ path: inside(folder), source: "project", within })),
  ];
}
