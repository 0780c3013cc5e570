// Leader election. One tab runs the hub for all, so that they share one game and one clock. To the
// others, a change of leader looks like the restart of a server.

import { hasLocks, randomName } from "./locks.js";
import { compileModule } from "./module.js";
import { startWorker } from "./workers.js";

const HEARTBEAT_MS = 1000;
/** A leader that misses so many is frozen, as a phone freezes a tab that is out of sight. */
const MISSED_HEARTBEATS = 3;
const SHORTEST_RETRY_MS = 100;
const LONGEST_RETRY_MS = 5000;

/** @returns {Promise<Site.Group>} */
export async function joinElection() {
  // The first tab will need the module, and any other finds it in the cache.
  compileModule().catch(() => {});
  const isShared = await hasLocks();
  // The address holds the version, so no tab talks to a hub of another.
  const group = { name: isShared ? import.meta.url : randomName(), isShared };
  if (isShared) campaign(group);
  else lead(group);
  return group;
}

/** @param {Site.Group} group */
function campaign(group) {
  const heartbeats = new BroadcastChannel(`${group.name} heartbeats`);
  /** @type {(() => void) | undefined} Set while this tab leads. */
  let resign;
  /** @type {AbortController | undefined} */
  let latest;
  let missed = 0;

  /** @param {boolean} steal */
  function stand(steal) {
    latest?.abort();
    const bid = (latest = new AbortController());
    const onElected = () => {
      resign ??= lead(group);
      return new Promise(() => {});
    };
    const onDeposed = () => {
      if (bid !== latest) return;
      resign?.();
      resign = undefined;
      stand(false);
    };
    const options = steal ? { steal } : { signal: bid.signal };
    navigator.locks.request(group.name, options, onElected).catch(onDeposed);
  }

  heartbeats.onmessage = ({ data }) => {
    if (data === "pong") missed = 0;
    else if (resign) heartbeats.postMessage("pong");
  };
  setInterval(() => {
    missed = resign || document.hidden ? 0 : missed + 1;
    if (missed > MISSED_HEARTBEATS) stand(true);
    else if (missed) heartbeats.postMessage("ping");
  }, HEARTBEAT_MS);
  stand(false);
}

/**
 * Runs the hub, and replaces it whenever it dies. Returns a function that ends it.
 * @param {Site.Group} group
 */
function lead(group) {
  const news = new BroadcastChannel(group.name);
  /** @type {(() => void) | undefined} Set while a hub runs. */
  let end;
  let timer = 0;

  /** @param {number} retryMs */
  function start(retryMs) {
    const began = performance.now();
    const hub = randomName();
    const worker = startWorker("hub-worker.js", replace);
    function endThis() {
      end = undefined;
      worker.terminate();
      news.postMessage({ type: "down", hub });
    }
    function replace() {
      if (end !== endThis) return;
      endThis();
      // The backoff is reset only by a hub that has lasted.
      const wait = performance.now() - began > LONGEST_RETRY_MS ? SHORTEST_RETRY_MS : retryMs;
      timer = setTimeout(start, wait, Math.min(2 * wait, LONGEST_RETRY_MS));
    }
    end = endThis;
    compileModule().then((module) => worker.postMessage({ module, group, hub }), replace);
  }

  start(SHORTEST_RETRY_MS);
  return () => {
    clearTimeout(timer);
    end?.();
    news.close();
  };
}
