import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { managedFolder, sameFolder } from "@pi-claude/cli-transport/process";
import { findRepository, foldersUp, isInside, realPathOf } from "../../files/folders.ts";
import { type Omission, type Place, projectFolders } from "../settings.ts";
import { choiceOfFiles } from "./choices.ts";
import { type Instruction, InstructionReader, type Origin } from "./read-instructions.ts";

type Subfolder = Record<"agents" | "others", Instruction[]>;

const isForAll = ({ appliesTo }: Instruction): boolean => !appliesTo;

/** Where Claude Code looks for instructions, and in which order. Each place is read once. */
export class InstructionFiles {
  /** What Claude Code reads at its start. */
  readonly atStart: Instruction[];
  /** Those of them that the `claude` program leaves out when the provider runs it with its own prompt. */
  readonly unreadByCli: Instruction[];
  /** The same, among the paths at which pi looks for files of its own. */
  readonly order: (Instruction | string)[];
  readonly omissions: Omission[];
  readonly #place: Place;
  readonly #reader: InstructionReader;
  readonly #approval: Origin["approval"];
  readonly #projectTop: string;
  /** The organisation's and the user's. */
  readonly #general: Instruction[];
  readonly #project: Instruction[];
  readonly #subfolders = new Map<string, Subfolder>();
  /** Unless the user has chosen otherwise, AGENTS.md counts only in a project without any CLAUDE.md. */
  readonly #usesAgents: boolean;
  readonly #usesBoth: boolean;

  constructor(place: Place, approval: Origin["approval"] = () => undefined) {
    const { cwd, userFolder } = place;
    this.#place = place;
    this.#approval = approval;
    this.#reader = new InstructionReader(place);
    this.omissions = this.#reader.omissions;
    this.#projectTop = projectFolders(place).at(-1) ?? cwd;

    const seen = new Set<string>();
    const managed = { seen, approval, within: managedFolder(), isManaged: true };
    const ofOrganisation = [
      ...this.#reader.read(join(managedFolder(), "CLAUDE.md"), managed),
      ...managedText(place),
      ...this.#reader.readRules(join(managedFolder(), ".claude"), cwd, managed),
    ];
    this.#general = [
      ...ofOrganisation,
      ...this.#reader.read(join(userFolder, "CLAUDE.md"), { seen }),
      ...this.#reader.readRules(userFolder, cwd, { seen }),
    ];

    // A worktree within the main checkout has its own copy of all that is checked in.
    const { folders: checkout, key: main } = findRepository(cwd);
    const top = checkout.at(-1) ?? cwd;
    const isCopied = (folder: string): boolean =>
      isInside(main, top) && isInside(main, folder) && !isInside(top, folder);
    const folders = foldersUp(cwd)
      .reverse()
      .map((folder) => {
        const origin = { seen, approval, within: this.#projectOf(folder) };
        const ifOwn = (read: () => Instruction[]): Instruction[] => (isCopied(folder) ? [] : read());
        return {
          folder,
          shared: ifOwn(() => this.#named("CLAUDE.md", folder, origin)),
          rules: ifOwn(() => this.#rules(folder, origin)),
          local: this.#reader.read(join(folder, "CLAUDE.local.md"), origin),
          agents: () => ifOwn(() => this.#named("AGENTS.md", folder, origin)),
        };
      });
    const hasClaudeMd =
      folders.some(({ shared, local }) => shared.length + local.length > 0) ||
      foldersUp(cwd).some((folder) => this.#isLeftOutIn(folder));
    const choice = choiceOfFiles(place);
    const isManagedOnly = choice === "managed-only";
    this.#usesBoth = choice === "claude-md-and-agents-md";
    this.#usesAgents = this.#usesBoth || !(hasClaudeMd || isManagedOnly || choice === "claude-md");
    const read = folders.map(({ folder, shared, rules, local, agents }) => ({
      folder,
      byCli: [...shared, ...rules],
      others: [...local, ...(this.#usesAgents ? agents() : [])],
    }));
    this.#project = read.flatMap(({ byCli, others }) => [...byCli, ...others]);
    this.unreadByCli = isManagedOnly ? [] : read.flatMap(({ others }) => others);
    this.atStart = (isManagedOnly ? ofOrganisation : [...this.#general, ...this.#project]).filter(isForAll);
    this.order = [
      ...this.#general,
      ...read.flatMap(({ folder, byCli, others }) => [
        join(folder, "CLAUDE.md"),
        ...byCli,
        join(folder, "AGENTS.md"),
        ...others,
      ]),
    ];
  }

  /** Those known so far that wait for work on some file. */
  get later(): Instruction[] {
    return [...this.#general, ...this.#project]
      .filter((file) => !isForAll(file))
      .concat([...this.#subfolders.values()].flatMap(({ agents, others }) => [...agents, ...others]));
  }

  /** What comes with work on a file: the rules that match it, and what the folders between it and the working folder hold. */
  dueFor(file: string, hasFailed = false): Instruction[] {
    const { cwd } = this.#place;
    if (!isInside(cwd, file)) return [];
    const folders = foldersUp(dirname(file)).filter((folder) => !isInside(folder, cwd));
    const matches = ({ appliesTo }: Instruction): boolean => appliesTo?.(file) === true;
    const below = folders.reverse().map((folder) => this.#subfolder(folder));
    return [
      ...below.flatMap(({ agents }) => (hasFailed ? [] : agents)),
      ...this.#general.filter(matches),
      ...below.flatMap(({ others }) => others.filter((each) => isForAll(each) || matches(each))),
      ...this.#project.filter(matches),
    ];
  }

  #subfolder(folder: string): Subfolder {
    const known = this.#subfolders.get(folder);
    if (known) return known;
    // Claude Code makes its worktrees here, and each repeats the project's files.
    if (basename(dirname(folder)) === "worktrees" && basename(dirname(dirname(folder))) === ".claude")
      return { agents: [], others: [] };
    const origin = { seen: new Set(this.atStart.map(({ realPath }) => realPath)), within: this.#projectOf(folder) };
    const own = [
      ...this.#named("CLAUDE.md", folder, origin),
      ...this.#reader.read(join(folder, "CLAUDE.local.md"), origin),
    ];
    const agents =
      this.#usesBoth || (this.#usesAgents && own.length === 0 && !this.#isLeftOutIn(folder))
        ? this.#named("AGENTS.md", folder, { ...origin, approval: this.#approval })
        : [];
    const rules = this.#rules(folder, origin);
    const files = { agents, others: [...own, ...rules.filter(isForAll), ...rules.filter((rule) => !isForAll(rule))] };
    this.#subfolders.set(folder, files);
    return files;
  }

  /** A CLAUDE.md that we refuse still takes the place of AGENTS.md. */
  #isLeftOutIn(folder: string): boolean {
    const folders = [folder, ...this.#claudeFolderIn(folder)];
    return this.omissions.some(({ path }) => folders.includes(dirname(path)) && basename(path).startsWith("CLAUDE."));
  }

  #named(name: string, folder: string, origin: Origin): Instruction[] {
    const paths = [join(folder, name), ...this.#claudeFolderIn(folder).map((inner) => join(inner, name))];
    return paths.flatMap((path) => this.#reader.read(path, origin));
  }

  #rules(folder: string, origin: Origin): Instruction[] {
    return this.#claudeFolderIn(realPathOf(folder)).flatMap((inner) => this.#reader.readRules(inner, folder, origin));
  }

  /** In the home folder it holds the user's files, which may be another account's. */
  #claudeFolderIn(folder: string): string[] {
    return sameFolder(folder, this.#place.home) ? [] : [join(folder, ".claude")];
  }

  /** pi may have started above a cloned project, even in the home folder. The clone is still a project of its own. */
  #projectOf(folder: string): string {
    const top = this.#projectTop;
    if (!isInside(top, folder)) return folder;
    const checkout = foldersUp(folder).find(
      (above) => above !== top && isInside(top, above) && existsSync(join(above, ".git")),
    );
    return checkout ?? (isInside(top, this.#place.home) ? folder : top);
  }
}

/** An organisation may also give its instructions as `claudeMd` in its settings. */
function managedText({ settings }: Place): Instruction[] {
  const file = settings.files().findLast(({ scope, fields }) => scope === "managed" && "claudeMd" in fields);
  const text = typeof file?.fields.claudeMd === "string" ? file.fields.claudeMd.trim() : "";
  return file && text ? [{ path: file.path, realPath: file.path, text, source: text }] : [];
}
