// The files in `claude-<kind>-approvals/`. Each is `{ version, path, sha256 }`, and holds one approval, so that two pi
// processes lose nothing. A damaged record, or a later version's, approves nothing.
//
// Version 1 is `<digest of the path>.json`: the one text that is approved at that path. It is written outside a
// repository. Earlier releases wrote it in repositories too, where it holds for all worktrees while its own exists.
//
// Version 2 is `<digest of the git folder and the way in it>/<sha256>.json`: one of the texts that are approved at that
// place in every worktree. Its `path` is where the user approved it.
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { sameFolder } from "@pi-claude/cli-transport/process";
import { namesIn } from "./files/folders.ts";
import { fieldsIn, readSettings } from "./files/json.ts";
import { digestOf } from "./files/text.ts";
import { inOtherWorktrees, inRepository } from "./files/worktrees.ts";

const VERSIONS = { byPath: 1, shared: 2 };

interface Stored {
  file: string;
  path: string;
  sha256: string;
}

export class ApprovalRecords {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** The record of version 1 for exactly this path. */
  at(path: string): Stored | undefined {
    return read(this.#fileOf(path), VERSIONS.byPath);
  }

  /** All that hold for a path. Hooks ask at each tool call, so other worktrees are looked for last. */
  *holdingFor(path: string): Generator<Stored> {
    const shared = this.#sharedFolderOf(path);
    if (shared) for (const name of namesIn(shared)) yield* listOf(read(join(shared, name), VERSIONS.shared));
    yield* listOf(this.at(path));
    for (const other of inOtherWorktrees(path)) yield* listOf(this.at(other));
  }

  add(path: string, sha256: string): void {
    const shared = this.#sharedFolderOf(path);
    const file = shared ? join(shared, `${sha256}.json`) : this.#fileOf(path);
    const version = shared ? VERSIONS.shared : VERSIONS.byPath;
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(file, `${JSON.stringify({ version, path, sha256 })}\n`, { mode: 0o600 });
  }

  /** Removes this text everywhere, and the file's other texts, except those that were approved in another worktree. */
  remove(path: string, sha256: string): void {
    const others = inOtherWorktrees(path);
    for (const record of [...this.holdingFor(path)]) {
      const isAnothers = record.sha256 !== sha256 && others.some((other) => sameFolder(other, record.path));
      if (!isAnothers) rmSync(record.file, { force: true });
    }
    // Also one that cannot be read now.
    rmSync(this.#fileOf(path), { force: true });
    const shared = this.#sharedFolderOf(path);
    if (!shared) return;
    rmSync(join(shared, `${sha256}.json`), { force: true });
    // A record of version 1 whose worktree is gone would hold again once another is made in its place.
    for (const name of namesIn(this.#folder)) {
      const record = read(join(this.#folder, name), VERSIONS.byPath);
      if (record?.sha256 === sha256 && !existsSync(record.path)) rmSync(record.file, { force: true });
    }
  }

  #fileOf(path: string): string {
    return join(this.#folder, `${digestOf(path)}.json`);
  }

  #sharedFolderOf(path: string): string | undefined {
    const here = inRepository(path);
    return here && join(this.#folder, digestOf(spelled(`${here.repository}\0${here.way}`)));
  }
}

function read(file: string, expected: number): Stored | undefined {
  const { version, path, sha256 } = fieldsIn(readSettings(file));
  return version === expected && typeof sha256 === "string" ? { file, path: String(path), sha256 } : undefined;
}

function listOf(record: Stored | undefined): Stored[] {
  return record ? [record] : [];
}

/** git and the program that started pi may spell one folder in two ways. */
function spelled(path: string): string {
  if (process.platform === "win32") return path.replaceAll(sep, "/").toLowerCase();
  return process.platform === "darwin" ? path.normalize("NFC") : path;
}
