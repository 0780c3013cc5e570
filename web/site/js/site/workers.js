// The start and the death of a worker.

/**
 * Starts one of this folder's workers. Its first error ends it.
 * @param {string} script
 * @param {(error: Error) => void} onDeath
 */
export function startWorker(script, onDeath) {
  const worker = new Worker(new URL(script, import.meta.url), { type: "module" });
  worker.onerror = (event) => {
    event.preventDefault();
    console.warn(`narabe's ${script} has died:`, event.message);
    worker.onerror = (later) => later.preventDefault();
    worker.onmessage = null;
    worker.terminate();
    onDeath(new Error(event.message));
  };
  return worker;
}

/** In a worker: makes an error of a rejected promise, which its starter would not hear of. */
export function dieOnRejection() {
  onunhandledrejection = (event) => {
    event.preventDefault();
    reportError(event.reason);
  };
}
