// Keeps a build in one file, which is read whole at the start. So nothing that happens on disk reaches a running pi.
const { createHash, randomUUID } = require("node:crypto");
const fs = require("node:fs");
const { join } = require("node:path");

/**
 * @typedef {object} Build
 * @property {Record<string, string>} stamps By path, the state of each file that decided what the build holds.
 * @property {Uint8Array} extension
 * @property {Uint8Array} codeCache What V8 made of `extension`, which spares a start the parse.
 * @property {Record<string, Uint8Array>} libraries By name, the packages that are parsed only at their first use.
 */

const DAY_MS = 24 * 60 * 60 * 1000;

/** Several installs can share the user's folder, and a copied install must not take its original's build. */
const FILE_NAME = `${digest(__dirname).slice(0, 16)}.build`;

/**
 * An archive or a copy can keep a file's size and modification time, but not its change time. That time also moves with
 * each hard link, which pnpm makes for any project on the machine, so it does not count for a file that has several.
 * @type {(path: string) => string}
 */
function stampOf(path) {
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.nlink > 1 || stats.ctimeMs}` : "absent";
}

/** @type {(build: Build) => boolean} */
function isFresh({ stamps }) {
  return Object.entries(stamps).every(([path, stamp]) => stampOf(path) === stamp);
}

/**
 * The first build in these folders that is whole, fresh and safe to run.
 * @type {(folders: string[]) => Build | undefined}
 */
function readBuild(folders) {
  for (const folder of folders) {
    try {
      const path = join(folder, FILE_NAME);
      const build = isProtected(folder) && isProtected(path) ? decode(fs.readFileSync(path)) : undefined;
      if (build && isFresh(build)) return build;
    } catch {
      // What cannot be read is built again.
    }
  }
  return undefined;
}

/**
 * Stores it in the first folder that allows it. If none does, the next start builds again.
 * @type {(folders: string[], build: Build) => void}
 */
function writeBuild(folders, build) {
  for (const folder of folders) {
    try {
      fs.mkdirSync(folder, { recursive: true, mode: 0o755 });
      if (!isProtected(folder)) continue;
      removeOldFiles(folder);
      // Another pi may be reading or writing the same build.
      const draft = join(folder, `${randomUUID()}.draft`);
      try {
        fs.writeFileSync(draft, encode(build), { mode: 0o644 });
        fs.renameSync(draft, join(folder, FILE_NAME));
      } finally {
        fs.rmSync(draft, { force: true });
      }
      return;
    } catch {
      // The folder is read-only, or the disk is full.
    }
  }
}

/**
 * Whether only this user can write there, or the owner of this file, who decides what runs in any case.
 * @type {(path: string) => boolean}
 */
function isProtected(path) {
  // Windows has no such modes. Both folders inherit their rights from a place that holds code which pi runs.
  if (!process.getuid) return true;
  const { uid, mode } = fs.lstatSync(path);
  return (mode & 0o022) === 0 && (uid === process.getuid() || uid === fs.statSync(__filename).uid);
}

/**
 * These are builds of installs that have moved or gone, and drafts of a pi that was killed.
 * @type {(folder: string) => void}
 */
function removeOldFiles(folder) {
  for (const name of fs.readdirSync(folder)) {
    const path = join(folder, name);
    const stats = fs.statSync(path, { throwIfNoEntry: false });
    if (stats && stats.mtimeMs < Date.now() - DAY_MS) fs.rmSync(path, { force: true });
  }
}

/**
 * The checksum of the rest, a line of JSON, and then the pieces whose sizes that line gives.
 * @type {(build: Build) => Buffer}
 */
function encode({ stamps, extension, codeCache, libraries }) {
  const pieces = Object.entries({ extension, codeCache, ...libraries });
  const index = { stamps, sizes: pieces.map(([name, piece]) => [name, piece.length]) };
  const body = Buffer.concat([Buffer.from(`${JSON.stringify(index)}\n`), ...pieces.map(([, piece]) => piece)]);
  return Buffer.concat([Buffer.from(`${digest(body)}\n`), body]);
}

/** @type {(file: Buffer) => Build | undefined} */
function decode(file) {
  const start = file.indexOf("\n") + 1;
  if (file.toString("utf8", 0, start - 1) !== digest(file.subarray(start))) return undefined;
  let end = file.indexOf("\n", start) + 1;
  /** @type {{ stamps: Build["stamps"], sizes: [string, number][] }} */
  const { stamps, sizes } = JSON.parse(file.toString("utf8", start, end));
  /** @type {Build["libraries"]} */
  const pieces = {};
  for (const [name, size] of sizes) {
    pieces[name] = file.subarray(end, end + size);
    end += size;
  }
  const { extension, codeCache, ...libraries } = pieces;
  return extension && codeCache && { stamps, extension, codeCache, libraries };
}

/** @type {(data: string | Uint8Array) => string} */
function digest(data) {
  return createHash("sha256").update(data).digest("hex");
}

module.exports = { isFresh, readBuild, stampOf, writeBuild };
