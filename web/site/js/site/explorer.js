// The queue of jobs for the database of games and libraries. Its worker starts with the first.

import { startWorker } from "./workers.js";

/** @typedef {{ tab: string, lane: string, text: string, flag: string, isStopped?: boolean }} Job */

export class ExplorerQueue {
  /** @type {Job[]} The first is running. */
  #jobs = [];
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Map<string, Site.StoredGame>} */
  #saved = new Map();
  /** @type {Set<string>} The saved games whose last change the worker has not been told of. */
  #untold = new Set();
  #hub;

  /** @param {Record<"report" | "fail", (tab: string, text: string) => void>} hub */
  constructor(hub) {
    this.#hub = hub;
  }

  /**
   * A game has been saved, or deleted.
   * @param {string} name
   * @param {Site.StoredGame} [game]
   */
  follow(name, game) {
    if (game) this.#saved.set(name, { name, sgf: game.sgf, modified: game.modified });
    else this.#saved.delete(name);
    if (this.#worker) this.#untold.add(name);
  }

  /**
   * @param {string} tab
   * @param {string} lane
   * @param {string} text
   */
  start(tab, lane, text) {
    this.stop(tab, lane);
    const waiting = this.#jobs.push({ tab, lane, text, flag: URL.createObjectURL(new Blob()) });
    if (waiting === 1) this.#run();
  }

  /**
   * @param {string} tab
   * @param {string} [lane] All, if none is named.
   */
  stop(tab, lane) {
    for (const job of this.#jobs.filter((it) => it.tab === tab && (!lane || it.lane === lane))) {
      job.isStopped = true;
      URL.revokeObjectURL(job.flag);
    }
    this.#jobs = this.#jobs.filter((job, at) => !at || !job.isStopped);
  }

  #run() {
    if (!this.#jobs.length) return;
    this.#worker ??= this.#spawn();
    const { text, flag } = this.#jobs[0];
    const saved = [...this.#untold].map((name) => this.#saved.get(name) ?? { name });
    this.#untold.clear();
    this.#worker.postMessage({ saved, text, flag });
  }

  #next() {
    const job = this.#jobs.shift();
    if (job) URL.revokeObjectURL(job.flag);
    this.#run();
    return job;
  }

  #spawn() {
    this.#untold = new Set(this.#saved.keys());
    // SQLite takes back whatever a worker that dies has left half written.
    const worker = startWorker("explorer-worker.js", () => {
      this.#worker = undefined;
      const job = this.#next();
      if (job && !job.isStopped) this.#hub.fail(job.tab, job.text);
    });
    /** @param {MessageEvent<string | { isDone: true }>} event */
    worker.onmessage = ({ data }) => {
      if (typeof data !== "string") this.#next();
      else if (!this.#jobs[0].isStopped) this.#hub.report(this.#jobs[0].tab, data);
    };
    return worker;
  }
}
