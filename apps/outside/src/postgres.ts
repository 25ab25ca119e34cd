import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, globSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { freePort } from "./loopback.ts";
import { whenReady } from "./program.ts";

const NOBODY = 65534;
const MISSING = `These tests need PostgreSQL's programs initdb and postgres, which were not found. To install them:
  Debian or Ubuntu: sudo apt-get install postgresql
  Elsewhere: install PostgreSQL, and put the folder that holds initdb on PATH.
The tests start a server of their own, and touch no existing database.`;

export interface Postgres extends AsyncDisposable {
  url: string;
}

/** Debian keeps the server's programs off PATH, in a folder for each version. */
export function findPostgres(
  folders = [...globSync("/usr/lib/postgresql/*/bin"), ...(process.env.PATH ?? "").split(delimiter)],
): string {
  const found = folders.find((folder) => ["initdb", "postgres"].every((name) => existsSync(join(folder, name))));
  if (!found) throw new Error(MISSING);
  return found;
}

/** An empty database in a temporary folder, on loopback only. */
export async function startPostgres(): Promise<Postgres> {
  const programs = findPostgres();
  await using cleanUp = new AsyncDisposableStack();
  const data = mkdtempSync(join(tmpdir(), "postgres-"));
  cleanUp.defer(() => rmSync(data, { recursive: true, force: true }));
  // PostgreSQL refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) chownSync(data, user.uid, user.gid);
  const options = { ...user, cwd: data, env: { LC_ALL: "C" } };
  const cluster = ["-D", data, "--username=gateway", "--auth=trust", "--encoding=UTF8", "--no-sync"];
  await promisify(execFile)(join(programs, "initdb"), cluster, options);

  const port = await freePort();
  const settings = ["listen_addresses=127.0.0.1", `port=${port}`, "unix_socket_directories=", "fsync=off"];
  const child = spawn(join(programs, "postgres"), ["-D", data, ...settings.flatMap((line) => ["-c", line])], options);
  const closed = once(child, "close");
  cleanUp.defer(async () => {
    // PostgreSQL's signal for ending at once, with clients still connected.
    child.kill("SIGINT");
    await closed;
  });
  await whenReady("PostgreSQL", child, (output) => output.includes("ready to accept connections"));

  const kept = cleanUp.move();
  return { url: `postgres://gateway@127.0.0.1:${port}/postgres`, [Symbol.asyncDispose]: () => kept.disposeAsync() };
}
