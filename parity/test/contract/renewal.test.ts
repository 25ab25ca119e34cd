import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { until } from "@pi-claude/testbed";
import { expect, test } from "vitest";
import { bareCli, stage } from "./bare-cli.ts";

/** A CLI whose prompt waits for a renewal that the issuer holds back. */
async function renewing() {
  const { server, box } = await stage({ plan: true });
  const cli = await bareCli(box);
  const release = box.plan.issuer.hold();
  box.plan.signIn({ due: true });
  cli.say("Hi");
  await until(() => box.plan.issuer.renewals === 1, "the renewal to begin");
  return { server, box, cli, release, lock: join(box.home, ".claude/.oauth_refresh.lock") };
}

test("a renewal holds a lock that names its process, until the new login is stored", async () => {
  const { box, cli, release, lock } = await renewing();
  const owner = JSON.parse(box.read(`${lock}.owner`));
  expect([owner.pid, cli.handshake.pid]).toEqual([cli.child.pid, cli.child.pid]);
  expect(Math.abs(owner.lockBirthtimeMs - statSync(lock).birthtimeMs)).toBeLessThan(1);
  release();
  await until(() => !existsSync(lock), "the lock to go");
  expect(box.plan.storedLogin().refreshToken).toBe(box.plan.issuer.newest.refreshToken);
});

test("an interrupt keeps a prompt that waits for a renewal from asking the model", { tags: "slow" }, async () => {
  const { server, cli, release } = await renewing();
  await cli.ask({ subtype: "interrupt" });
  release();
  await cli.result();
  expect(server.requests).toEqual([]);
});

test("the holder touches its lock every few seconds", { tags: "slow" }, async () => {
  const { lock } = await renewing();
  await sleep(12_000);
  expect(Date.now() - statSync(lock).mtimeMs).toBeLessThan(10_000);
});
