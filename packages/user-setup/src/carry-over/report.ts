import { basename, join, relative } from "node:path";
import { isInside } from "../files/folders.ts";
import { printable } from "../files/text.ts";
import type { CarryOverCheck } from "../setup.ts";
import { type Omission, type Place, projectFolders } from "./settings.ts";

export type { CarryOverCheck };

const MAX_LISTED = 20;

/** The doctor names each. A notice gives `most`. */
export function omissionRows(name: string, omissions: Omission[], place: Place, most = Infinity): CarryOverCheck[] {
  if (omissions.length === 0) return [];
  const lines = new Set(omissions.map(({ path, reason }) => `${label(path, place)}: ${reason}.`));
  const remedy = omissions.find((omission) => omission.remedy)?.remedy;
  return [{ result: "note", name, detail: `Not all carried over. ${listed([...lines], " ", most)}`, remedy }];
}

/** Names a file without the user's folders, since the report may be pasted in public. */
export function label(path: string, place: Place): string {
  const { cwd, userFolder } = place;
  if (isInside(userFolder, path)) return printable(`your ${relative(userFolder, path)}`);
  const isNear = isInside(projectFolders(place).at(-1) ?? cwd, path);
  return printable(isNear ? relative(cwd, path) : join("...", basename(path)));
}

export function listed(items: string[], separator = ", ", most = MAX_LISTED): string {
  const rest = items.length > most ? [`and ${items.length - most} more`] : [];
  return [...items.slice(0, most), ...rest].join(separator) || "none";
}

/** Tells the user what did not carry over, each thing once in a session. */
export class Notices {
  readonly #notify: (text: string) => void;
  readonly #place: Place;
  readonly #told = new Set<string>();

  constructor(notify: (text: string) => void, place: Place) {
    this.#notify = notify;
    this.#place = place;
  }

  omitted(what: string, omissions: Omission[]): void {
    const fresh = omissions.filter(({ path, expected }) => !expected && this.#isNew(path));
    for (const { detail, remedy = "" } of omissionRows(what, fresh, this.#place, MAX_LISTED)) {
      this.#notify(`Claude Code's ${what}: ${detail} ${remedy}`.trim());
    }
  }

  once(text: string): void {
    if (this.#isNew(text)) this.#notify(text);
  }

  #isNew(key: string): boolean {
    return this.#told.size < this.#told.add(key).size;
  }
}
