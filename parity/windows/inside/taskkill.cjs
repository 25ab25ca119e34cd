// Stands in for Windows' `taskkill /PID <id> /T /F`, since Wine's has no /T.
const { execFileSync } = require("node:child_process");

const [root, ...flags] = process.argv.slice(2);
if (flags.join(" ") !== "/T /F") process.exit(1);
const table = execFileSync("C:/windows/system32/wbem/wmic.exe", ["process", "get", "Name,ParentProcessId,ProcessId"]);
const rows = [
  ...String(table)
    .replaceAll("\0", "")
    .matchAll(/(\S+) +(\d+) +(\d+)/g),
];
// A console's host ends by itself.
const programs = rows.filter(([, name]) => name !== "conhost.exe");
const tree = (pid) => [pid, ...programs.flatMap(([, , parent, child]) => (parent === pid ? tree(child) : []))];
for (const pid of tree(root).reverse()) {
  try {
    process.kill(Number(pid));
  } catch {
    // It has ended with another.
  }
}
