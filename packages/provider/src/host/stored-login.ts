import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as agent from "@mariozechner/pi-coding-agent";
import { ClaudeError } from "@pi-claude/wire-protocol";
import { PROVIDER } from "./host.ts";

/** pi 0.73's store. After a failed read it holds nothing, sets `loadError`, and never reads again by itself. */
interface OldStore {
  loadError?: unknown;
  storage?: { authPath?: string };
  get(provider: string): unknown;
  reload(): void;
  logout(provider: string): void;
}

/** What later versions have in its place. */
const { ModelRuntime } = agent as {
  ModelRuntime?: { create(options: object): Promise<{ logout(provider: string): Promise<void> }> };
};

/** The login that pi has stored. Throws if that cannot be known, since taking it for none would bill another account. */
export function storedLogin(ctx: agent.ExtensionContext | undefined): unknown {
  const store = oldStore(ctx);
  if (store && !store.loadError) return store.get(PROVIDER);
  const login = readWithoutLock(store?.storage?.authPath ?? join(agent.getAgentDir(), "auth.json"));
  if (!store || !login) return login;
  // Most likely another pi held the lock for a refresh while this one started.
  store.reload();
  const latest = (store.loadError ? login : store.get(PROVIDER)) as { expires?: number } | undefined;
  if (latest?.expires !== undefined && latest.expires <= Date.now()) throw busy();
  return latest;
}

/** The stored login as it is on disk, where another pi may have rotated its tokens. */
export function latestStoredLogin(ctx: agent.ExtensionContext): unknown {
  oldStore(ctx)?.reload();
  return storedLogin(ctx);
}

export async function removeStoredLogin(ctx: agent.ExtensionContext): Promise<void> {
  const registry = ctx.modelRegistry as { refresh(options: object): unknown };
  const store = oldStore(ctx);
  // It would remove the login from memory only, without a word.
  if (store?.loadError) throw busy();
  await (store ?? (await ModelRuntime?.create({ refreshOnCreate: false, modelsPath: null })))?.logout(PROVIDER);
  await registry.refresh({ allowNetwork: false });
}

function oldStore(ctx: agent.ExtensionContext | undefined): OldStore | undefined {
  return ModelRuntime ? undefined : (ctx?.modelRegistry as unknown as { authStorage?: OldStore })?.authStorage;
}

/** This also works in a read-only folder, where pi 0.73 cannot take its lock. */
function readWithoutLock(path: string): unknown {
  try {
    const text = readFileSync(path, "utf8").trim();
    // pi empties the file for a moment as it writes.
    return text || existsSync(`${path}.lock`) ? JSON.parse(text)[PROVIDER] : undefined;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT") return undefined;
    if (existsSync(`${path}.lock`)) throw busy();
    const problem = code ? `cannot be read (${code})` : "is not valid JSON";
    throw new ClaudeError("config", `${path} ${problem}, and may hold a login. Repair or remove it.`);
  }
}

function busy(): Error {
  return new ClaudeError(
    "out_of_resources",
    "pi's auth.json is locked, probably by another pi that is refreshing a login.",
  );
}
