/** Gives a replayed page the storage that it had when it was recorded.
 * @param {Record<"cookies" | "local" | "session", Record<string, string>>} seed
 */
export function plant({ cookies, local, session }) {
  if (window !== top || !location.protocol.startsWith("http")) return;
  for (const [name, value] of Object.entries(cookies)) {
    document.cookie = `${name}=${value}; path=/${name.startsWith("__") ? "; secure" : ""}`;
  }
  for (const [name, value] of Object.entries(local)) localStorage.setItem(name, value);
  for (const [name, value] of Object.entries(session)) sessionStorage.setItem(name, value);
}
