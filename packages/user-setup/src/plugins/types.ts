import type { Approvable } from "../approvals.ts";
import type { Fields } from "../files/json.ts";

export interface Variables {
  /** By the name within `${}`: `CLAUDE_PLUGIN_ROOT`, `CLAUDE_PLUGIN_DATA`, and `user_config.<key>` for each value. */
  variables: Record<string, string>;
  /** The options that have no value here, by the same kind of name. A sensitive one is with Claude Code's login. */
  unset: Record<string, "sensitive" | "required" | "optional">;
}

/** A plugin that is installed and on. Every path is absolute, is there, and lies within `root` as it is written. */
export interface Plugin extends Variables {
  /** Its key in `enabledPlugins`, such as `review@acme`. */
  id: string;
  /** What stands before the colon in the names of its parts. The manifest gives it, so it may differ from the id's. */
  name: string;
  root: string;
  /** The organisation turns it on. */
  isManaged: boolean;
  /** Folders. Each is one skill if it has a `SKILL.md`, and otherwise holds a folder for each skill. */
  skills: string[];
  commands: CommandSource[];
  /** Objects in the form of `hooks` in a settings file. */
  hooks: Fields[];
  /** Its MCP servers, as written. */
  servers: Fields;
  /** Claude Code gives hooks the saved options only, and no defaults. */
  forHooks: Variables;
  /** The kinds of its parts that pi has no use for, such as `agents`. */
  notBrought: string[];
  /** Its mistakes, each of which costs it a part. Whole sentences that quote no value. */
  faults: string[];
}

export type CommandSource =
  /** A Markdown file, or a folder of them. */
  | { type: "path"; path: string }
  /** One that the manifest names. `fields` may have a `description`, an `argumentHint`, a `model` and `allowedTools`. */
  | ({ type: "named"; name: string; fields: Fields } & ({ path: string } | { content: string }));

export interface LeftOut {
  id: string;
  /** Whole sentences that name no folder of the user's. */
  reason: string;
  /** `off` is somebody's choice, `waiting` needs the user's approval, and `fault` needs a repair. */
  type: "off" | "waiting" | "fault";
}

/** What a project asks for, in a settings file or a skills folder. Its digest is stored in `claude-plugin-approvals/`. */
export interface ProjectPlugins extends Approvable {
  name: string;
  /** With what would run, for a plugin whose files are the project's own. */
  wishes: { id: string; isOn: boolean; hooks?: Fields[]; servers?: Fields; defaults?: [string, unknown][] }[];
}

export interface FoundPlugins {
  plugins: Plugin[];
  leftOut: LeftOut[];
  projects: ProjectPlugins[];
}

/** Where a plugin's files are. */
export interface Located {
  id: string;
  root: string;
  /** Its entry in its marketplace, if it has one. */
  entry?: Fields;
  /** The folder that its links may lead into, beside its own. With `true`, any. */
  reach?: string | true;
}
