// Studies in IndexedDB. Each change is a transaction of its own, so that a large study which the
// browser refuses holds up nothing else. What is refused is kept, and offered again.
//
// `studies` holds `{ name, modified, bytes, stamp, pieces }`. `study-texts` holds, under the key
// `[name, n]`, a study's SGF as piece 0, and then each addition to its log.

export const STUDY_STORES = ["studies", "study-texts"];

/** @param {IDBDatabase} connection */
export function addStudyStores(connection) {
  connection.createObjectStore("studies", { keyPath: "name" });
  connection.createObjectStore("study-texts");
}

/** @param {string} name */
export const piecesOf = (name) => IDBKeyRange.bound([name, 0], [name, Infinity]);

/** @param {Site.StudyChange} change */
const namesIn = (change) => (change.do === "rename" ? [change.name, change.to] : [change.name]);

/**
 * Makes one change. It is a compare-and-swap: a write finds the stamp that it expects, or is left.
 * @param {Site.StudyChange} change
 * @param {IDBObjectStore[]} stores
 * @param {() => void} onOutdated
 */
function make(change, [studies, texts], onOutdated) {
  const { name } = change;
  const reading = studies.get(name);
  reading.onsuccess = () => {
    const old = reading.result;
    if (change.do === "write") {
      if ((old?.stamp ?? null) !== change.previous) return onOutdated();
      const { modified, bytes, stamp, is_whole, text } = change;
      const piece = is_whole ? 0 : old.pieces;
      if (is_whole) texts.delete(piecesOf(name));
      texts.put(text, [name, piece]);
      studies.put({ name, modified, bytes, stamp, pieces: piece + 1 });
      return;
    }
    if (change.do === "rename" && old) {
      const moving = texts.getAll(piecesOf(name));
      moving.onsuccess = () => moving.result.forEach((text, n) => texts.put(text, [change.to, n]));
      studies.add({ ...old, name: change.to });
    }
    studies.delete(name);
    texts.delete(piecesOf(name));
  };
}

export class StudyWriter {
  /** @type {Site.StudyChange[]} */
  #unsaved = [];

  /** The studies with a change that is not saved. */
  refused() {
    return [...new Set(this.#unsaved.flatMap(namesIn))];
  }

  /**
   * Writes these changes and any that were refused before. It throws if another hub has changed a
   * study.
   * @param {Site.StudyChange[]} changes
   * @param {(work: (...stores: IDBObjectStore[]) => void) => Promise<boolean>} transact
   */
  async write(changes, transact) {
    changes.forEach((change) => this.#remember(change));
    /** @type {Site.StudyChange[]} */
    const left = [];
    let isOutdated = false;
    for (const change of this.#unsaved) {
      const waits = left.flatMap(namesIn).some((name) => namesIn(change).includes(name));
      const isDone =
        !waits && (await transact((...stores) => make(change, stores, () => (isOutdated = true))));
      if (!isDone) left.push(change);
    }
    this.#unsaved = left;
    if (isOutdated) throw new Error("another hub has changed a study");
  }

  /**
   * A write of the whole, or a deletion, takes the place of the writes just before it.
   * @param {Site.StudyChange} change
   */
  #remember(change) {
    const supersedes = change.do === "delete" || (change.do === "write" && change.is_whole);
    for (let at = this.#unsaved.length - 1; supersedes && at >= 0; at -= 1) {
      const earlier = this.#unsaved[at];
      if (!namesIn(earlier).includes(change.name)) continue;
      if (earlier.do !== "write") break;
      if (change.do === "write") change.previous = earlier.previous;
      this.#unsaved.splice(at, 1);
    }
    this.#unsaved.push(change);
  }
}
