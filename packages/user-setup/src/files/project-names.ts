// Claude Code keeps a folder's sessions and memory in `projects/<name>`, below its own folder.
import { type ClaudeFolder, variable } from "@pi-claude/cli-transport/process";

/** Claude Code cuts a longer name here, and adds a digest. */
const LONGEST_NAME = 200;

/** On every system, Claude Code refuses the names that Windows keeps for devices. */
const USABLE_NAME = /^(?!(?:con|prn|aux|nul|com\d|lpt\d)$)[\w-]{1,64}$/i;

/**
 * The name that the user has given the project. Claude Code takes it only together with a folder that was chosen.
 * @internal
 */
export function givenProjectName({ chosenBy }: ClaudeFolder, env: NodeJS.ProcessEnv): string | undefined {
  const name = chosenBy === "default" ? "" : (variable(env, "CLAUDE_CODE_PROJECT_DIR_NAME") ?? "");
  return USABLE_NAME.test(name) ? name : undefined;
}

/** The name that Claude Code gives a folder's own folder. */
export function projectNameOf(folder: string, platform = process.platform): string {
  const spelling = platform === "darwin" ? folder.normalize("NFC") : folder;
  const name = spelling.replace(/[^a-zA-Z0-9]/g, "-");
  if (name.length <= LONGEST_NAME) return name;
  const digest = spelling.split("").reduce((sum, unit) => (sum * 31 + unit.charCodeAt(0)) | 0, 0);
  return `${name.slice(0, LONGEST_NAME)}-${Math.abs(digest).toString(36)}`;
}

/** Whether Claude Code would give this name to the folder of the sessions that it runs in `folder`. */
export function isNameFor(folder: string, name: string, platform = process.platform): boolean {
  const cased = (text: string): string => (platform === "win32" ? text.toLowerCase() : text);
  return [folder.normalize("NFC"), folder].some((spelling) => {
    const ours = cased(spelling.replace(/[^a-zA-Z0-9]/g, "-"));
    return ours.length > LONGEST_NAME ? cased(name).startsWith(ours.slice(0, LONGEST_NAME)) : cased(name) === ours;
  });
}
