// The channel that carries JSON text to a session and back. In the site this file takes the place
// of the page's own, and the session runs in the hub's worker, in this tab or another.

import { joinElection } from "../site/election.js";
import { hold, randomName } from "../site/locks.js";
import { keepOffline } from "../site/offline.js";

export { default as preview } from "../site/preview.js";

export const publicAddress = () => new URL(location.pathname, location.origin);

/** @type {Promise<Site.Group> | undefined} */
let group;
/** @type {Promise<boolean> | undefined} */
let persistence;

/**
 * Firefox asks the person, so this waits until there is something to keep.
 * @param {boolean} hasSaved
 */
async function isPersistent(hasSaved) {
  if (hasSaved) persistence ??= navigator.storage?.persist?.();
  return (persistence ?? navigator.storage?.persisted?.())?.catch(() => false);
}

/** @type {typeof import("../../../page/js/core/transport.js").openChannel} */
export function openChannel({ onOpen, onMessage, onClose, onKeeping }) {
  const tab = randomName();
  const line = new BroadcastChannel(tab);
  const ending = new AbortController();
  /** The hub that has answered. Another one knows nothing of this session. */
  let hub = "";
  let isRefused = false;

  function close() {
    if (ending.signal.aborted) return;
    ending.abort();
    line.postMessage({ hub, isClosed: true });
    line.close();
    onClose();
  }

  /** @param {Site.Keeping} keeping */
  async function tellKeeping(keeping) {
    isRefused = keeping.isRefused;
    onKeeping(isRefused ? "refused" : "clearable");
    if ((await isPersistent(keeping.hasSaved)) && !isRefused) onKeeping("kept");
  }

  /** @param {MessageEvent<Site.ToTab>} event */
  line.onmessage = ({ data }) => {
    if (!hub) {
      hub = data.hub;
      onOpen();
      keepOffline();
    }
    if (data.hub !== hub) return;
    if (data.keeping) void tellKeeping(data.keeping);
    if (data.text) onMessage(data.text);
  };

  async function call() {
    const { name, isShared } = await (group ??= joinElection());
    // The hub waits for this lock, and so learns that a tab has gone without a word.
    if (isShared) await hold(tab, ending.signal);
    if (ending.signal.aborted) return;
    const news = new BroadcastChannel(name);
    ending.signal.addEventListener("abort", () => news.close());
    const knock = () => news.postMessage({ type: "open", tab });
    /** @param {MessageEvent<Site.News>} event */
    news.onmessage = ({ data }) => {
      if (data.type === "down" && (!hub || data.hub === hub)) close();
      else if (data.type === "ready" && !hub) knock();
      else if (data.type === "ready" && data.hub !== hub) close();
    };
    knock();
  }
  void call();

  return { send: (text) => line.postMessage({ hub, text }), close };
}

// A page that returns from the back-forward cache has missed the news of its hub.
window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
