// Runs the extension from a bundle, and makes the bundle first if it is missing or stale. The files of this folder are
// JavaScript so that pi need not compile them, and so that the install script can run them on Node 20.
const { createRequire } = require("node:module");
const { dirname, join } = require("node:path");
const { Script } = require("node:vm");

/** @typedef {import("./store.cjs").Build} Build */
/** @typedef {import("@mariozechner/pi-coding-agent").ExtensionAPI} ExtensionAPI */
/** @typedef {(pi: ExtensionAPI) => void} Extension */
/** @typedef {{ ai: object, agent: { getAgentDir(): string } }} Host */
/** @typedef {{ build: Build, script: Script, libraries: Map<string, unknown> }} Compiled */

/** @type {typeof import("./store.cjs")} */
const { isFresh, readBuild, writeBuild } = requireAnew("./store.cjs");

const OWN_FOLDER = join(dirname(__dirname), ".build");

const REMEDY = "Install it again, with npm's optional dependencies, which bring esbuild.";

/** V8 checks that a code cache is of its own version. Bun has another engine, which gets none. */
const ON_V8 = !process.versions.bun;

/**
 * Makes a copy of the extension that has these modules for pi's, and shares no variable with another copy.
 * @param {Host} host
 * @param {() => Promise<{ default: Extension }>} [importSource] The slow way, for a machine that cannot build.
 * @returns {Promise<Extension>}
 */
async function loadExtension(host, importSource) {
  let compiled;
  try {
    compiled = await compile([OWN_FOLDER, join(host.agent.getAgentDir(), "claude-build")]);
  } catch (error) {
    if (!importSource) throw error;
    const [cause] = String(error).split("\nRequire stack:");
    console.error(`pi-claude starts slowly, because it could not be built. ${REMEDY} The cause: ${cause}`);
    return (await importSource()).default;
  }

  const { build, script, libraries } = compiled;
  const requireBuiltIn = createRequire(__filename);
  /** @type {(name: string) => unknown} */
  const provide = (name) => {
    if (name === "@mariozechner/pi-ai") return host.ai;
    if (name === "@mariozechner/pi-coding-agent") return host.agent;
    const code = build.libraries[name];
    if (!code) return requireBuiltIn(name);
    if (!libraries.has(name)) libraries.set(name, run(toScript(name, code), requireBuiltIn));
    return libraries.get(name);
  };
  return /** @type {{ default: Extension }} */ (run(script, provide)).default;
}

/**
 * pi loads this file anew for each session and subagent, so the process keeps what it has compiled.
 * @param {string[]} folders
 * @returns {Promise<Compiled>}
 */
async function compile(folders) {
  const kept = /** @type {Record<symbol, Compiled | undefined>} */ (/** @type {unknown} */ (globalThis));
  const key = Symbol.for(`pi-claude.build.v1 ${__dirname}`);
  const earlier = kept[key];
  if (earlier && isFresh(earlier.build)) return earlier;
  const build = await ensureBuild(folders);
  const codeCache = ON_V8 && build.codeCache.length > 0 ? build.codeCache : undefined;
  kept[key] = { build, script: toScript("extension", build.extension, codeCache), libraries: new Map() };
  return kept[key];
}

/**
 * @param {string[]} folders
 * @returns {Promise<Build>}
 */
async function ensureBuild(folders) {
  const stored = readBuild(folders);
  if (stored) return stored;
  /** @type {typeof import("./bundle.cjs")} */
  const { bundle } = requireAnew("./bundle.cjs");
  const bundled = await bundle(requireAnew("esbuild"));
  const codeCache = ON_V8 ? toScript("extension", bundled.extension).createCachedData() : new Uint8Array();
  const build = { ...bundled, codeCache };
  writeBuild(folders, build);
  return build;
}

/** @type {(name: string, code: Uint8Array, cachedData?: Uint8Array) => Script} */
function toScript(name, code, cachedData) {
  return new Script(new TextDecoder().decode(code), { filename: join(OWN_FOLDER, `${name}.js`), cachedData });
}

/** @type {(script: Script, provide: (name: string) => unknown) => unknown} */
function run(script, provide) {
  const module = { exports: {} };
  script.runInThisContext()(module, provide);
  return module.exports;
}

/**
 * Node's cache would keep a file from before an update. And an esbuild that is ours alone can be stopped.
 * @param {string} name
 */
function requireAnew(name) {
  const path = require.resolve(name);
  delete require.cache[path];
  const exports = require(path);
  delete require.cache[path];
  return exports;
}

module.exports = { loadExtension };

// The install script, which spares the first start the wait.
if (require.main === module) ensureBuild([OWN_FOLDER]);
