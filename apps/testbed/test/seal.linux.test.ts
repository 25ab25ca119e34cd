import { execFile } from "node:child_process";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { HOST } from "../src/index.ts";

const SCRIPT = join(import.meta.dirname, "fixtures/without-network.ts");

test("with no base URL, neither pi nor the CLI tries to reach anything but our servers", async () => {
  // A network namespace that has only loopback, so its counters count nothing but this run.
  const namespace = ["--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];
  const env = { PATH: "/usr/sbin:/usr/bin:/sbin:/bin", TMPDIR: tmpdir() };
  const { stdout } = await promisify(execFile)("unshare", [...namespace, process.execPath, SCRIPT, HOST.name], { env });
  const nothing = { toOtherAddresses: 0, toClosedPorts: 0, nameLookUps: 0 };
  expect(JSON.parse(stdout)).toEqual({ stdout: "Done.\n", renewals: 1, ...nothing });
});
