// The pool of workers that think. It grows with the jobs, and shrinks to one when they are done.

import { startWorker } from "./workers.js";

const IDLE_MS = 10_000;
/** A stopped job that takes longer than this to end loses its worker. */
const PATIENCE_MS = 300;
/** How many workers a job may kill. The computer's move is tried for ever. */
const TRIES = 2;
const RETRY_MS = 500;

/**
 * @typedef {object} Job
 * @property {string} tab
 * @property {string} lane
 * @property {string} text
 * @property {string} flag A blob URL, which is revoked to have the job end. See web/host/src/timer.rs.
 * @property {number} deaths
 * @property {boolean} [isStopped] Whether its reports are no longer wanted.
 * @property {Worker} [worker]
 */

export class WorkerPool {
  /** @type {Set<Job>} In the order in which they came. */
  #jobs = new Set();
  /** @type {Worker[]} The one used last is on top, with what its engine has learnt. */
  #idle = [];
  #shrinking = 0;
  #module;
  #hub;

  /**
   * @param {Promise<WebAssembly.Module>} module
   * @param {Record<"report" | "fail", (tab: string, text: string) => void>} hub
   */
  constructor(module, hub) {
    this.#module = module;
    this.#hub = hub;
    this.#idle.push(this.#spawn(true));
  }

  /**
   * @param {string} tab
   * @param {string} lane
   * @param {string[]} parts
   */
  start(tab, lane, parts) {
    this.stop(tab, lane);
    for (const text of parts) {
      this.#jobs.add({ tab, lane, text, flag: URL.createObjectURL(new Blob()), deaths: 0 });
    }
    this.#dispatch();
  }

  /**
   * @param {string} tab
   * @param {string} lane
   */
  hurry(tab, lane) {
    for (const job of this.#find(tab, lane)) URL.revokeObjectURL(job.flag);
  }

  /**
   * @param {string} tab
   * @param {string} [lane] All, if none is named.
   */
  stop(tab, lane) {
    for (const job of this.#find(tab, lane)) {
      job.isStopped = true;
      URL.revokeObjectURL(job.flag);
      if (job.worker) setTimeout(() => this.#end(job, false), PATIENCE_MS);
      else this.#jobs.delete(job);
    }
  }

  /**
   * @param {string} tab
   * @param {string} [lane]
   */
  #find(tab, lane) {
    const isMeant = (/** @type {Job} */ job) => job.tab === tab && (!lane || job.lane === lane);
    return [...this.#jobs].filter((job) => isMeant(job) && !job.isStopped);
  }

  /** A job rather waits for the worker of a stopped one than has a new one started. */
  #dispatch() {
    let freeSoon = [...this.#jobs].filter((job) => job.isStopped).length;
    for (const job of this.#jobs) {
      if (job.worker) continue;
      if (job.lane === "Export") job.worker = this.#launch("export-worker.js");
      else if (this.#idle.length === 0 && freeSoon-- > 0) continue;
      else job.worker = this.#idle.pop() ?? this.#spawn();
      job.worker.postMessage({ text: job.text, flag: job.flag });
    }
  }

  /** @param {boolean} [warmsUp] Whether it gets ready for a first move while it waits for one. */
  #spawn(warmsUp) {
    const worker = this.#launch("job-worker.js");
    void this.#module.then((module) => worker.postMessage({ module, warmsUp }));
    return worker;
  }

  /** @param {string} script */
  #launch(script) {
    const itsJob = () => [...this.#jobs].find((job) => job.worker === worker);
    const worker = startWorker(script, () => {
      this.#idle = this.#idle.filter((other) => other !== worker);
      const job = itsJob();
      if (job) setTimeout(() => this.#retry(job), RETRY_MS);
    });
    /** @param {MessageEvent<string | { isSpent: boolean }>} event */
    worker.onmessage = ({ data }) => {
      const job = itsJob();
      if (!job) return;
      if (typeof data !== "string") this.#end(job, !data.isSpent);
      else if (!job.isStopped) this.#hub.report(job.tab, data);
    };
    return worker;
  }

  /** @param {Job} job Its worker has died. */
  #retry(job) {
    if (job.isStopped) return;
    if (++job.deaths < TRIES || job.lane === "Move") {
      job.worker = undefined;
      this.#dispatch();
    } else {
      this.stop(job.tab, job.lane);
      this.#hub.fail(job.tab, job.text);
    }
  }

  /**
   * @param {Job} job
   * @param {boolean} keepsWorker
   */
  #end(job, keepsWorker) {
    if (!this.#jobs.delete(job) || !job.worker) return;
    URL.revokeObjectURL(job.flag);
    if (keepsWorker) this.#idle.push(job.worker);
    else job.worker.terminate();
    this.#dispatch();
    clearTimeout(this.#shrinking);
    this.#shrinking = setTimeout(() => {
      for (const spare of this.#idle.splice(0, this.#idle.length - 1)) spare.terminate();
    }, IDLE_MS);
  }
}
