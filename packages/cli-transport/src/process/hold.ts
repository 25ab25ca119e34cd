interface Handle {
  ref?(): unknown;
  unref?(): unknown;
}

/** Sets whether children and their pipes keep this process alive. On Bun a child's stdin never does, and has no `ref`. */
export function hold(handles: (object | null | undefined)[], held: boolean): void {
  for (const handle of handles as (Handle | null | undefined)[]) handle?.[held ? "ref" : "unref"]?.();
}
