/** Loading holds pi's only thread, so what can wait lets pi draw its first screen and take its first command. */
export const AFTER_START_MS = 50;

/** Imports a module when it is first needed. */
export type Load = <Module>(importer: () => Promise<Module>) => Promise<Module>;

/** One import at a time: pi's loader hands a second importer a shared module that is only half run. */
export function createLoad(): Load {
  let latest: Promise<unknown> = Promise.resolve();
  return (importer) => {
    const loaded = latest.then(importer);
    latest = loaded.catch(() => {});
    return loaded;
  };
}

/** Makes a value at its first use. A failure is not kept, so the next use tries again. */
export function lazy<Value>(make: () => Promise<Value>): () => Promise<Value> {
  let making: Promise<Value> | undefined;
  return () =>
    (making ??= make().catch((error: unknown) => {
      making = undefined;
      throw error;
    }));
}
