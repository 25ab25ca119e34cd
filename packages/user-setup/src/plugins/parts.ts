import { existsSync, lstatSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { isInside, realPathOf } from "../files/folders.ts";
import { type Fields, fieldsOf, isFields } from "../files/json.ts";
import { printable } from "../files/text.ts";
import { readJson } from "./read-json.ts";
import type { CommandSource, Located } from "./types.ts";

/** Follows a plugin's paths, and keeps what was wrong with them. */
export class Parts {
  readonly faults: string[] = [];
  hasModules = false;
  readonly #root: string;
  readonly #reach: Located["reach"];

  constructor({ root, reach }: Located) {
    this.#root = resolve(root);
    this.#reach = reach;
  }

  path(written: unknown): string | undefined {
    if (typeof written !== "string") return void this.faults.push("One of its paths is not a string.");
    const path = resolve(this.#root, written);
    const isWithin = isInside(this.#root, path);
    if (isWithin && this.#isPlain(path)) return path;
    if (!isWithin || !this.#mayLeadTo(realPathOf(path))) {
      return void this.faults.push("One of its paths leads out of the plugin.");
    }
    return existsSync(path) ? path : void this.faults.push(`Its ${printable(basename(path))} is missing.`);
  }

  commands(written: unknown): CommandSource[] {
    if (!isFields(written)) return [this.path(written) ?? []].flat().map((path) => ({ type: "path", path }));
    return Object.entries(written).flatMap(([name, value]): CommandSource[] => {
      const { source, content, ...fields } = fieldsOf(value);
      if (typeof content === "string") return [{ type: "named", name, fields, content }];
      return [this.path(source) ?? []].flat().map((path) => ({ type: "named", name, fields, path }));
    });
  }

  /** Each is an object, or the path of a file from which `pick` takes one. A file counts once. */
  objects(written: unknown[], pick: (file: Fields) => unknown): Fields[] {
    const places = new Set(written.map((each) => (isFields(each) ? each : this.path(each))));
    return [...places].flatMap<Fields>((place) => {
      if (typeof place !== "string") return place ?? [];
      const name = `Its ${printable(basename(place))}`;
      const file = readJson(place, name) ?? {};
      const hasModules = fieldsOf(file).modules !== undefined;
      this.hasModules ||= hasModules;
      const picked = typeof file === "string" ? undefined : pick(file);
      if (isFields(picked)) return picked;
      if (!hasModules) this.faults.push(typeof file === "string" ? file : `${name} lacks its outer key.`);
      return [];
    });
  }

  #mayLeadTo(target: string): boolean {
    return [this.#root, this.#reach].some((each) => each === true || (each && isInside(realPathOf(each), target)));
  }

  /** Whether it is there, with no link on the way from the root. This costs much less than following links. */
  #isPlain(path: string): boolean {
    try {
      return path.length <= this.#root.length || (!lstatSync(path).isSymbolicLink() && this.#isPlain(dirname(path)));
    } catch {
      return false;
    }
  }
}
