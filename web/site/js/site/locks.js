// Web Locks as signs of life: the browser releases a lock when its holder has gone.

export const randomName = () => `narabe ${crypto.getRandomValues(new Uint32Array(3)).join("-")}`;

/** A page on plain HTTP has no locks, and nor has one whose storage is blocked. */
export const hasLocks = async () => !!(await navigator.locks?.query().catch(() => false));

/**
 * Resolves when the lock is held. It is released when the signal aborts.
 * @param {string} name
 * @param {AbortSignal} signal
 */
export const hold = (name, signal) =>
  new Promise((granted) => {
    void navigator.locks.request(name, () => {
      granted(undefined);
      return signal.aborted || new Promise((release) => signal.addEventListener("abort", release));
    });
  });

/**
 * Resolves when nobody holds the lock.
 * @param {string} name
 */
export const released = (name) => navigator.locks.request(name, () => {});
