import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

/** A temporary folder with `home` and `agent` in it. Paths are relative to it, and an object is written as JSON. */
export function machine(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "user-setup-")));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const place = (path: string): string => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    return join(root, path);
  };
  const write = (path: string, content): void =>
    writeFileSync(
      place(path),
      typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content),
    );
  for (const [path, content] of Object.entries(files)) write(path, content);
  const link = (path: string, target: string): void => symlinkSync(join(root, target), place(path));
  return { root, home: join(root, "home"), agentDir: join(root, "agent"), write, link };
}
