// Registers the service worker, which fetches the rest of the site.

/** The first moves have the network to themselves. */
const DELAY_MS = 3000;

let timer = 0;

export function keepOffline() {
  const register = () =>
    navigator.serviceWorker?.register("sw.js").catch((error) => {
      console.warn("narabe will not work offline:", error);
    });
  timer ||= setTimeout(register, DELAY_MS);
}
