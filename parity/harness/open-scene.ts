import { NEW_HOST } from "@pi-claude/testbed";
import { afterAll, afterEach, beforeEach, onTestFinished } from "vitest";
import type { Place } from "./places.ts";
import { Scene, type SceneOptions } from "./scene.ts";

/** A scene that ends with the test. No pi runs in it until `start` or `run`. */
export async function openScene(place: Place, options?: SceneOptions): Promise<Scene> {
  const scene = new Scene(place, options);
  onTestFinished(() => scene.close());
  await scene.open();
  return scene;
}

/** The same, with pi started. */
export async function startScene(place: Place, options?: SceneOptions): Promise<Scene> {
  const scene = await openScene(place, options);
  await scene.start();
  return scene;
}

/**
 * One pi for all the tests of a `describe`, since starting it costs more than most of them. Each test gets a new
 * session, for which pi loads the extensions afresh, and ends with `expectCount` unless it has set `server.script`.
 * Read `pi`, `box` and `server` inside a test: after a failure, they are replaced.
 */
export function sharedScene(place: Place, options: SceneOptions = {}): Scene {
  // A spare costs each test one more CLI start. The other hosts run the same tests with one.
  const cli = { prewarm: place.host !== NEW_HOST, ...options.config?.cli };
  const scene = new Scene(place, { ...options, config: { ...options.config, cli } });
  let reusable = false;

  beforeEach(async () => {
    const reuse = reusable;
    reusable = false;
    if (reuse) await scene.pi.send({ type: "abort" });
    else await scene.close();
    scene.scripted = 0;
    for (const name of Object.keys(scene.limits)) delete scene.limits[name];
    if (!reuse) return scene.open().then(() => scene.start().then(() => {}));

    Object.assign(scene.limits, options.server);
    scene.server.script = options.server?.script;
    scene.configure();
    for (const list of [scene.server.requests, scene.pi.events, scene.pi.notices]) list.length = 0;
    await scene.pi.send({ type: "new_session" });
  });
  afterEach(({ task }) => {
    if (task.result?.state === "fail") return;
    if (!scene.server.script) scene.expectCount();
    // A reply that is still queued would go to the next test.
    reusable = scene.server.requests.length - scene.refusals().length >= scene.scripted;
  });
  afterAll(() => scene.close());
  return scene;
}
