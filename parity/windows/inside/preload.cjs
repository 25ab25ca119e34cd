// Every node.exe loads this first.
const { execFileSync } = require("node:child_process");
const { basename, join } = require("node:path");

// Wine lacks an option for keep-alive, on which `fetch` would fail.
process.binding("tcp_wrap").TCP.prototype.setKeepAlive = () => 0;

// Wine's `taskkill` has no /T. A copy of node.exe under that name stands in for Windows' own.
if (basename(process.execPath) === "taskkill.exe") {
  const [, root] = /PID (\d+) \/T \/F$/.exec(process.argv.join(" "));
  const wmic = join(process.execPath, "../wbem/wmic.exe");
  const table = execFileSync(wmic, ["process", "get", "ParentProcessId,ProcessId"]).toString().replaceAll("\0", "");
  const pairs = [...table.matchAll(/(\d+) +(\d+)/g)];
  const tree = (pid) => [pid, ...pairs.flatMap(([, parent, child]) => (parent === pid ? tree(child) : []))];
  for (const pid of tree(root).reverse()) {
    try {
      if (Number(pid) !== process.pid) process.kill(Number(pid));
    } catch {
      // It has ended with another.
    }
  }
  process.exit(0);
}
