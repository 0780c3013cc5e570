// Games, journals and studies in IndexedDB. What the browser refuses is kept, and offered again.
//
// `games` holds `{ name, sgf, modified }`, and `journals` holds `{ kind, text }` in the order of
// writing. Version 2 adds the stores of studies.js. Any other form needs a new version, with an
// upgrade from these.

import { STUDY_STORES, StudyWriter, addStudyStores, piecesOf } from "./studies.js";

const NAME = "narabe";
const VERSION = 2;
const STORES = ["games", "journals"];

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * Puts a text in the place of all the pieces that its journal has so far.
 * @param {IDBObjectStore} journals
 * @param {Site.Append} change
 */
function replaceJournal(journals, { kind, text }) {
  const adding = journals.add({ kind, text });
  adding.onsuccess = () => {
    const walk = journals.openCursor(IDBKeyRange.upperBound(adding.result, true));
    walk.onsuccess = () => {
      if (walk.result?.value.kind === kind) walk.result.delete();
      walk.result?.continue();
    };
  };
}

export class Database {
  /** @type {IDBDatabase | undefined} Unless it could not be read. Then it is never written. */
  #connection;
  /** @type {Map<string, Site.Write>} */
  #games = new Map();
  /** @type {Set<string>} */
  #deleted = new Set();
  /** @type {Site.Append[]} */
  #appends = [];
  #studies = new StudyWriter();

  /**
   * All that is stored but the texts of studies, or nothing if storage is blocked or of a later version.
   * @returns {Promise<{ games: Site.StoredGame[], journals: Site.Append[], studies: Site.ListedStudy[] } | undefined>}
   */
  async open() {
    try {
      const request = indexedDB.open(NAME, VERSION);
      request.onupgradeneeded = ({ oldVersion }) => {
        if (oldVersion < 1) {
          request.result.createObjectStore("games", { keyPath: "name" });
          request.result.createObjectStore("journals", { autoIncrement: true });
        }
        addStudyStores(request.result);
      };
      const connection = await resultOf(request);
      connection.onversionchange = () => connection.close();
      const stores = [...STORES, "studies"];
      const reading = connection.transaction(stores);
      const all = stores.map((store) => resultOf(reading.objectStore(store).getAll()));
      const [games, journals, studies] = await Promise.all(all);
      this.#connection = connection;
      return { games, journals, studies };
    } catch (error) {
      console.warn("narabe cannot open its database:", error);
      return undefined;
    }
  }

  hasUnsaved() {
    return (
      this.#games.size + this.#deleted.size + this.#appends.length + this.refusedStudies().length >
      0
    );
  }

  refusedStudies() {
    return this.#studies.refused();
  }

  /**
   * A study's SGF and then the pieces of its log, or nothing if it cannot be read.
   * @param {string} name
   * @returns {Promise<string[]>}
   */
  async readStudy(name) {
    try {
      const texts = this.#connection?.transaction("study-texts").objectStore("study-texts");
      return texts ? await resultOf(texts.getAll(piecesOf(name))) : [];
    } catch {
      return [];
    }
  }

  /** @param {Site.StudyChange[]} changes */
  writeStudies(changes) {
    return this.#studies.write(changes, (work) => this.#transact(work, STUDY_STORES));
  }

  /** @param {string | null} name */
  lacksGame(name) {
    return name !== null && this.#games.has(name);
  }

  /**
   * Writes these changes and any that were refused before. One call runs at a time.
   * Each game is a compare-and-swap: if another hub has changed it, this throws.
   * @param {Site.Change[]} changes
   */
  async write(changes) {
    changes.forEach((change) => this.#remember(change));
    // Deleting makes room, so it must not fail with the rest.
    if (this.#deleted.size) {
      const remove = (/** @type {IDBObjectStore} */ games) =>
        this.#deleted.forEach((name) => games.delete(name));
      if (!(await this.#transact(remove))) return;
      this.#deleted.clear();
    }
    if (!this.#games.size && !this.#appends.length) return;
    let isOutdated = false;
    const isWritten = await this.#transact((games, journals) => {
      for (const { name, sgf, modified, previous } of this.#games.values()) {
        const reading = games.get(name);
        reading.onsuccess = () => {
          if ((reading.result?.sgf ?? null) === previous) games.put({ name, sgf, modified });
          else isOutdated = true;
        };
      }
      for (const change of this.#appends) {
        if (change.do === "replace") replaceJournal(journals, change);
        else journals.add({ kind: change.kind, text: change.text });
      }
    });
    if (!isWritten) return;
    this.#games.clear();
    this.#appends = [];
    if (isOutdated) throw new Error("another hub has changed a game");
  }

  /** @param {Site.Change} change */
  #remember(change) {
    if (change.do === "write") {
      const { previous } = this.#games.get(change.name) ?? change;
      this.#games.set(change.name, { ...change, previous });
    } else if (change.do === "delete") {
      this.#games.delete(change.name);
      this.#deleted.add(change.name);
    } else {
      this.#appends.push(change);
    }
  }

  /**
   * Tells whether the transaction was committed.
   * @param {(...stores: IDBObjectStore[]) => void} work
   * @returns {Promise<boolean>}
   */
  #transact(work, stores = STORES) {
    return new Promise((resolve) => {
      const transaction = this.#connection?.transaction(stores, "readwrite");
      if (!transaction) return resolve(false);
      transaction.oncomplete = () => resolve(true);
      transaction.onabort = () => resolve(false);
      work(...stores.map((store) => transaction.objectStore(store)));
    }).catch(() => false);
  }
}
