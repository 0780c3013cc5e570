// The modules that the first move does not need. Each is imported when it is first used.

import { redraw } from "./core/dom.js";
import { t } from "./core/language.js";
import { notify, requireConnection } from "./core/notice.js";

/** A browser never retries a failed import, so only a reload can recover from one. */
export let hasFailedImport = false;

/** @type {Promise<unknown> | undefined} */
let styleSheets;

/** @param {string} name */
const addStyleSheet = (name) =>
  new Promise((onload, onerror) => {
    const { href } = new URL(`../css/${name}.css`, import.meta.url);
    const sheet = { rel: "stylesheet", href, onload, onerror };
    document
      .getElementById("last-sheet")
      ?.before(Object.assign(document.createElement("link"), sheet));
  });

function reportFailure() {
  hasFailedImport = true;
  if (requireConnection()) notify(t("notLoaded"));
}

/** @template T */
class LazyModule {
  /** @type {T | undefined} */
  loaded;
  /** @type {Promise<void> | undefined} */
  #loading;
  #load;

  /** @param {() => Promise<T>} load */
  constructor(load) {
    this.#load = load;
  }

  /** The module, if it has arrived. Otherwise the page is drawn again when it does. */
  get() {
    styleSheets ??= Promise.all(
      ["why", "study", "explore", "lists", "learn", "methods"].map(addStyleSheet),
    );
    this.#loading ??= Promise.all([this.#load(), styleSheets]).then(([module]) => {
      this.loaded = module;
      redraw();
    }, reportFailure);
    return this.loaded;
  }

  /** @param {(module: T) => unknown} action Runs as soon as the module has arrived. */
  use(action) {
    const module = this.get();
    if (module) action(module);
    else void this.#loading?.then(() => (this.loaded ? action(this.loaded) : reportFailure()));
  }
}

export const lazy = {
  coach: new LazyModule(() => import("./play/coach.js")),
  files: new LazyModule(() => import("./study/files.js")),
  games: new LazyModule(() => import("./games.js")),
  learn: new LazyModule(() => import("./learn/view.js")),
  puzzles: new LazyModule(() => import("./puzzles.js")),
  ratings: new LazyModule(() => import("./ratings.js")),
  record: new LazyModule(() => import("./study/record.js")),
  settings: new LazyModule(() => import("./settings.js")),
  setup: new LazyModule(() => import("./play/setup.js")),
  study: new LazyModule(() => import("./study/view.js")),
  why: new LazyModule(() => import("./why/view.js")),
};
