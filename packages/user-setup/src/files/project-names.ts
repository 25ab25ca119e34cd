// Claude Code keeps a folder's sessions and memory in `projects/<name>`, below its own folder.

/** Claude Code cuts a longer name here, and adds a digest. */
const LONGEST_NAME = 200;

/** Whether Claude Code would give this name to the folder of the sessions that it runs in `folder`. */
export function isNameFor(folder: string, name: string, platform = process.platform): boolean {
  const cased = (text: string): string => (platform === "win32" ? text.toLowerCase() : text);
  return [folder.normalize("NFC"), folder].some((spelling) => {
    const ours = cased(spelling.replace(/[^a-zA-Z0-9]/g, "-"));
    return ours.length > LONGEST_NAME ? cased(name).startsWith(ours.slice(0, LONGEST_NAME)) : cased(name) === ours;
  });
}
