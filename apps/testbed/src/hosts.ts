import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export interface Host {
  name: string;
  /** The Node or Bun binary that runs it. */
  node: string;
  entry: string;
}

const TESTBED = dirname(dirname(fileURLToPath(import.meta.url)));

export const REPO_ROOT = dirname(dirname(TESTBED));

/** Where sandboxes share compiled code. */
export const CACHES = join(REPO_ROOT, "node_modules/.cache/testbed");

/** The package gives its binary this name on every platform. */
export const CLAUDE_PATH = join(TESTBED, "node_modules/@anthropic-ai/claude-code/bin/claude.exe");

/** The lowest version that pi-claude supports. It runs on the `node` of a sandbox's PATH. */
export const OLDEST_CLAUDE_PATH = join(TESTBED, "node_modules/claude-code-oldest/cli.js");

export const NODE_PATH = join(REPO_ROOT, "node_modules/node/bin/node");

export const OLD_HOST: Host = {
  name: "pi-0.73",
  node: join(TESTBED, "node20/node_modules/node/bin/node"),
  entry: join(TESTBED, "node_modules/@mariozechner/pi-coding-agent/dist/cli.js"),
};

export const NEW_HOST: Host = {
  name: "pi-1.11",
  node: NODE_PATH,
  entry: join(TESTBED, "node_modules/@earendil-works/pi-coding-agent/dist/bundle/cli.js"),
};

/** The release before the current one, with its own pi-ai. */
export const PREVIOUS_HOST: Host = {
  name: "pi-1.10",
  node: NODE_PATH,
  entry: join(TESTBED, "node_modules/pi-previous/dist/bundle/cli.js"),
};

/** The current pi on the runtime of its standalone binary. */
export const BUN_HOST: Host = { ...NEW_HOST, name: "pi-1.11-bun", node: join(TESTBED, "node_modules/bun/bin/bun.exe") };

/** The host of the vitest project that is running, and elsewhere the current one. */
export const HOST: Host = hostNamed(process.env.TEST_HOST ?? NEW_HOST.name);

export function hostNamed(name: string): Host {
  const host = [OLD_HOST, PREVIOUS_HOST, NEW_HOST, BUN_HOST].find((known) => known.name === name);
  if (!host) throw new Error(`No host is named "${name}"`);
  return host;
}

/** The two hosts that differ most. */
export const HOSTS: readonly [old: Host, current: Host] = [OLD_HOST, NEW_HOST];
