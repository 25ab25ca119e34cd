import { isInside, realPathOf } from "../../files/folders.ts";
import type { Place } from "../settings.ts";
import { nameInPi } from "./copy-for-pi.ts";
import type { Entry, PromptOmission } from "./entry.ts";
import { type FoundPrompts, findPrompts, type Wanted } from "./find-prompts.ts";
import { LateSkills } from "./late-skills.ts";
import { entryNamed, kindOf, shownName } from "./names.ts";
import type { Policy } from "./policy.ts";

/** pi's interface takes these before any extension sees them, and does not list them to extensions. */
const PI_COMMANDS =
  "bug changelog clone compact copy debug export fork hotkeys import login logout model name new quit radius reload resume scoped-models session settings share thinking tree trust".split(
    " ",
  );

/** One of pi's own skills, templates and commands. */
export interface PiCommand {
  name: string;
  sourceInfo: { path: string };
}

/** The skills and commands of one session, beside pi's own. */
export class Catalog implements FoundPrompts {
  readonly entries: Entry[];
  readonly omissions: PromptOmission[];
  readonly policy: Policy;
  readonly late: LateSkills;
  /** The file of each of pi's own, by name. */
  readonly #pis: Map<string, string>;

  /** `store` holds our copies, which pi may still list from an earlier session. */
  constructor(place: Place, wanted: Wanted, commands: PiCommand[], store: string) {
    const { entries, omissions, policy } = findPrompts(place, wanted);
    const own = commands.filter(({ sourceInfo }) => !isInside(store, sourceInfo.path));
    this.#pis = new Map([
      ...PI_COMMANDS.map((name) => [name, ""] as const),
      ...own.map(({ name, sourceInfo }) => [name, sourceInfo.path] as const),
    ]);
    this.entries = entries.filter((entry) => {
      if (this.#inPi(entry) === undefined || this.isPis(entry)) return true;
      omissions.push({ kind: kindOf(entry), path: entry.path, reason: "pi has one of that name", expected: true });
      return false;
    });
    this.omissions = omissions;
    this.policy = policy;
    this.late = new LateSkills(place, this);
  }

  /** With those of the subfolders that the model has been in. */
  get all(): Entry[] {
    return [...this.entries, ...this.late.nested];
  }

  /** Those that the user can type and that pi does not list by itself, one for each name. */
  get forUser(): Entry[] {
    const names = new Set<string>();
    return this.all.filter(
      (entry) =>
        entry.forUser && !entry.isShadowed && !this.isPis(entry) && names.size < names.add(nameInPi(entry)).size,
    );
  }

  /** Whether pi loads this very file by itself, as when its settings name Claude Code's folder. */
  isPis(entry: Entry): boolean {
    const path = this.#inPi(entry);
    return path ? realPathOf(path) === entry.realPath : false;
  }

  /** The one that `/name` starts. A skill also answers to `/skill:name`. */
  named(name: string): Entry | undefined {
    const among = (entries: Entry[]): Entry | undefined => {
      const skills = name.startsWith("skill:") ? entries.filter(({ kind }) => kind === "skills") : [];
      return entryNamed(entries, name) ?? entryNamed(skills, name.slice("skill:".length));
    };
    const entry = among(this.late.active) ?? among(this.entries);
    const pis = this.#pis.get(name);
    return pis === undefined || (pis && realPathOf(pis) === entry?.realPath) ? entry : undefined;
  }

  /** The one that the model starts by reading this file. */
  at(file: string): Entry | undefined {
    const real = realPathOf(file);
    return this.all.find(({ realPath, forModel }) => realPath === real && forModel !== "hidden");
  }

  #inPi(entry: Entry): string | undefined {
    return (entry.kind === "skills" && this.#pis.get(`skill:${shownName(entry)}`)) || this.#pis.get(nameInPi(entry));
  }
}
