import { mkdtempSync, readSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { SignedInReader } from "../src/launch/signed-in.ts";

vi.mock("node:fs", { spy: true });

const MIB = 2 ** 20;
const account = (name) => ({ emailAddress: `${name}@example.com`, organizationUuid: `${name}-org` });
const signedIn = (name) => ({ email: `${name}@example.com`, organization: `${name}-org` });

function stateFile() {
  const folder = mkdtempSync(join(tmpdir(), "signed-in-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [path, reader] = [join(folder, ".claude.json"), new SignedInReader()];
  /** Writes the file with so many bytes on each side of the account, and reads it. */
  return (before, oauthAccount, after) => {
    const state = { before: "x".repeat(before), oauthAccount, after: "x".repeat(after) };
    writeFileSync(path, JSON.stringify(state, null, 2));
    vi.mocked(readSync).mockClear();
    const found = reader.read(path);
    return { found, bytes: vi.mocked(readSync).mock.results.reduce((sum, { value }) => sum + value, 0) };
  };
}

describe.each([
  ["start", 0, 8 * MIB],
  ["middle", 4 * MIB, 4 * MIB],
  ["end", 8 * MIB, 0],
])("with the account at the %s of a large file", (_, before, after) => {
  test("another login is seen at once, and little is read, however either side of it grows", () => {
    const rewrite = stateFile();
    expect(rewrite(before, account("ann"), after).found).toEqual(signedIn("ann"));
    for (const [name, moreBefore, moreAfter] of [
      ["bob", 0, 0],
      ["cat", 500, 500],
      ["dan", MIB, 500],
      ["eve", MIB, MIB],
    ]) {
      const { found, bytes } = rewrite(before + moreBefore, account(name), after + moreAfter);
      expect(found).toEqual(signedIn(name));
      expect(bytes).toBeGreaterThan(0);
      expect(bytes).toBeLessThan(MIB);
    }
  });

  test("a logout is seen at once", () => {
    const rewrite = stateFile();
    rewrite(before, account("ann"), after);
    expect(rewrite(before, undefined, after).found).toBeUndefined();
  });
});

test("a large file with no account is searched once, and the first login is still seen at once", () => {
  const rewrite = stateFile();
  expect(rewrite(8 * MIB, undefined, 0).bytes).toBeGreaterThan(8 * MIB);
  expect(rewrite(8 * MIB + 500, undefined, 0).bytes).toBeLessThan(MIB);
  expect(rewrite(8 * MIB + 500, account("ann"), 500).found).toEqual(signedIn("ann"));
});

test("a file that is replaced by quite another one is searched whole", () => {
  const rewrite = stateFile();
  rewrite(MIB, undefined, MIB);
  expect(rewrite(2 * MIB, account("ann"), MIB).found).toEqual(signedIn("ann"));
  expect(rewrite(MIB, account("bob"), 3 * MIB).found).toEqual(signedIn("bob"));
});

test("the account is found where it straddles two reads", () => {
  for (let shift = 0; shift < 50; shift++) {
    expect(stateFile()(MIB / 2 - shift, account("ann"), MIB / 2).found).toEqual(signedIn("ann"));
  }
});

test("a missing file, or an account that is null, is no account", () => {
  expect(new SignedInReader().read(join(tmpdir(), "no-such-folder", ".claude.json"))).toBeUndefined();
  expect(stateFile()(0, null, 0).found).toBeUndefined();
});
