/** A failure is not kept: a server or a queue's worker outlives a disk that was away for a moment. */
export function loadOnce<T>(loaded: Map<string, Promise<T>>, key: string, load: () => Promise<T>): Promise<T> {
  if (!loaded.has(key)) {
    const loading = load();
    loaded.set(key, loading);
    loading.catch(() => loaded.delete(key));
  }
  return loaded.get(key)!;
}
