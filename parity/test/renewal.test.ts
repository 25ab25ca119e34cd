import { until } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import { cliPids, filesUnder, keptCliPids, ON_CLI, type Scene, say, startScene } from "../harness/index.ts";

const RENEWAL_MS = 10_000;

/** A pi whose spare is renewing the login. With `prompted`, that spare has been given a prompt. */
async function renewing(place, { prompted }): Promise<Scene> {
  const scene = await startScene(place, { plan: { due: !prompted }, prepare: slowIssuer });
  const { box, pi } = scene;
  if (prompted) {
    await scene.ask("One", say("Yes."));
    await until(() => cliPids(box).length === 1 && started(box) >= 2, "the next spare");
    box.plan.signIn({ due: true });
    await pi.send({ type: "prompt", message: "Two" });
  }
  await until(() => box.plan.issuer.renewals === 1, "the renewal to begin", 30_000);
  return scene;
}

function slowIssuer({ plan }): void {
  plan.issuer.delayMs = RENEWAL_MS;
}

const started = ({ plan }) => plan.requests.filter(({ path }) => path.endsWith("/bootstrap")).length;
const isStored = ({ plan }) => plan.storedLogin()?.refreshToken === plan.issuer.newest.refreshToken;

/** The user's action has returned while the issuer still works. The login is kept, and no model is asked. */
async function expectLoginKept({ box, expectCount }: Scene): Promise<void> {
  expect(isStored(box)).toBe(false);
  await until(() => isStored(box), "the new login to be stored", 2 * RENEWAL_MS);
  expect([box.plan.issuer.renewals, box.plan.issuer.refusals]).toEqual([1, 0]);
  expectCount();
}

async function expectNothingLeft({ box, expectCount }: Scene): Promise<void> {
  await until(() => box.processes().length === 0, "the processes to end");
  expect(filesUnder(box.tmp)).toEqual([]);
  expectCount();
}

describe.each(ON_CLI)("$name, while a renewal takes 10 s", { tags: "slow" }, (place) => {
  test("a change of thinking level keeps the login, and the next prompt is answered", async () => {
    const scene = await renewing(place, { prompted: false });
    const [spare] = cliPids(scene.box);
    await scene.pi.send({ type: "set_thinking_level", level: "high" });
    await expectLoginKept(scene);
    await until(() => !cliPids(scene.box).includes(spare), "the old spare to end");
    expect((await scene.ask("Hi", say("Yes."))).replies).toMatchObject([{ stopReason: "stop" }]);
  });

  test("Esc returns at once, keeps the login and asks no model", async () => {
    const scene = await renewing(place, { prompted: true });
    await scene.pi.send({ type: "abort" });
    await scene.pi.settled();
    await expectLoginKept(scene);
    await scene.pi.close();
    await expectNothingLeft(scene);
  });

  test("quitting returns at once, keeps the login and leaves nothing", async () => {
    const scene = await renewing(place, { prompted: false });
    expect(await scene.pi.close()).toBe(0);
    await expectLoginKept(scene);
    await expectNothingLeft(scene);
  });

  test.each([
    ["a spare", false],
    ["a process that has its prompt", true],
  ])("when pi is killed, %s keeps the login, asks no model and leaves nothing", async (_who, prompted) => {
    const scene = await renewing(place, { prompted });
    // The prompt also starts the next spare, which has no keeper for its first milliseconds.
    await until(() => keptCliPids(scene.box).length === (prompted ? 2 : 1), "each process to have its keeper");
    await scene.pi.kill("SIGKILL");
    await expectLoginKept(scene);
    await expectNothingLeft(scene);
  });
});
