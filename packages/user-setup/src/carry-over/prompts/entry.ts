import type { Fields } from "../../files/json.ts";
import type { Omission } from "../settings.ts";

/** A skill or a command. Claude Code treats the two alike. */
export interface Prompt {
  kind: "skills" | "commands";
  name: string;
  path: string;
  fields: Fields;
  body: string;
  /** Whose it is. A project's is found only if the user trusts the project. */
  source: "managed" | "user" | "project" | "plugin";
  /** Further values for `${NAME}` in its text, such as a plugin's folder. */
  variables?: Record<string, string>;
}

/** A prompt, with who may start it and under which names. */
export interface Entry extends Prompt {
  realPath: string;
  description: string;
  /** The name that its frontmatter gives, which is the one that the user sees. */
  title?: string;
  /** Further names that start it, unless another has them. */
  aliases: string[];
  forUser: boolean;
  forModel: "described" | "named" | "hidden";
  isOff?: boolean;
  /** Another has its name, so the user is not shown it. The name in its frontmatter still starts it. */
  isShadowed?: boolean;
  /** The model learns of it only once it has worked on a file that fits one of these. */
  paths?: string[];
  /** For a subfolder's skill: that folder, from the working folder and with forward slashes. */
  scope?: string;
}

/** One that is left out, or has lost a name. */
export interface PromptOmission extends Omission {
  kind: Prompt["kind"] | "plugins";
  /** The name that it has lost to another. */
  lost?: string;
}
