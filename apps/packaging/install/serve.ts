import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { listenOnLoopback } from "@pi-claude/model-server";
import { REPO_ROOT } from "@pi-claude/testbed";
import { inject } from "vitest";

/** A registry for our scope alone. `missed` lists what npm asked for and a release would not publish. */
export function serveRegistry() {
  const tarballs = inject("tarballs");
  return serve((path, url) => {
    const [, name, wantsTarball] = /^\/@pi-claude\/([\w-]+)(\.tgz)?$/.exec(path) ?? [];
    if (!tarballs[name]) return undefined;
    const bytes = readFileSync(tarballs[name]);
    if (wantsTarball) return bytes;
    const manifest = JSON.parse(readPacked(name, "package.json"));
    const integrity = `sha512-${createHash("sha512").update(bytes).digest("base64")}`;
    return JSON.stringify({
      name: manifest.name,
      "dist-tags": { latest: manifest.version },
      versions: { [manifest.version]: { ...manifest, dist: { tarball: `${url}${path}.tgz`, integrity } } },
    });
  });
}

/** The working tree, less what git ignores, as the repository `source`. `commit` publishes changes to `folder`. */
export async function serveRepository(box) {
  const copy = join(box.tmp, "repository");
  const listed = execFileSync("git", ["ls-files", "-zco", "--exclude-standard"], { cwd: REPO_ROOT, encoding: "utf8" });
  for (const file of listed.split("\0")) {
    if (file && existsSync(join(REPO_ROOT, file))) cpSync(join(REPO_ROOT, file), join(copy, file));
  }
  const git = (command) =>
    execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...command.split(" ")], {
      cwd: copy,
      env: box.env,
    });
  const commit = () => ["add .", "commit -qm snapshot", "repack -qad", "update-server-info"].forEach(git);
  git("init -q -b main");
  commit();
  const served = await serve((path) => {
    const file = join(copy, ".git", path.replace(/^\/local\/pi-claude(\.git)?/, ""));
    return existsSync(file) ? readFileSync(file) : undefined;
  });
  return { ...served, source: `${served.url}/local/pi-claude.git`, folder: copy, commit };
}

export function readPacked(name, file) {
  return execFileSync("tar", ["-xzOf", inject("tarballs")[name], `package/${file}`], { encoding: "utf8" });
}

async function serve(bodyOf) {
  const missed = [];
  const server = createServer((request, response) => {
    const path = decodeURIComponent(new URL(request.url, url).pathname);
    const body = bodyOf(path, url);
    if (body === undefined) missed.push(path);
    response.writeHead(body === undefined ? 404 : 200, { "cache-control": "no-store" }).end(body);
  });
  const port = await listenOnLoopback(server);
  const url = `http://127.0.0.1:${port}`;
  return { url, missed, [Symbol.asyncDispose]: () => server[Symbol.asyncDispose]() };
}
