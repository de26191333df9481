/** For housekeeping in the browser's stores, which may be full or blocked. The autosave reports that. */
export function quietly<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
