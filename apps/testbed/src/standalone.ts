import { execFile } from "node:child_process";
import { cp, mkdir, realpath } from "node:fs/promises";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { BUN_HOST, CACHES, type Host, NEW_HOST } from "./hosts.ts";

const FOLDER = join(CACHES, "standalone");

/** pi's standalone binary, which exists once `buildStandalone` has run. It needs no runtime, so `env` starts it. */
export const STANDALONE_HOST: Host = {
  name: `${BUN_HOST.name} binary`,
  node: "/usr/bin/env",
  entry: join(FOLDER, "pi"),
};

/** What the binary looks for beside itself, and where pi's npm package has it. */
const BESIDE = { "package.json": "package.json", theme: "dist/modes/interactive/theme" };

/** Compiles the current pi with Bun, as pi's own `build:binary` script does, but without its two worker threads. */
export async function buildStandalone(): Promise<void> {
  const pi = await realpath(join(dirname(NEW_HOST.entry), "../.."));
  await mkdir(FOLDER, { recursive: true });
  const autoload = ["--no-compile-autoload-bunfig", "--no-compile-autoload-dotenv", "--compile-autoload-package-json"];
  const args = ["build", "--compile", ...autoload, join(pi, "dist/bun/cli.js"), "--outfile", STANDALONE_HOST.entry];
  await promisify(execFile)(BUN_HOST.node, args, { cwd: FOLDER, env: { HOME: FOLDER } });
  for (const [name, source] of Object.entries(BESIDE))
    await cp(join(pi, source), join(FOLDER, name), { recursive: true });
}
