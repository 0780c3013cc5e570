// All that the first stone does not need. It is loaded once the board is drawn.

export { gamesScreen } from "./games.js";
export { openSetup } from "./play/setup.js";
export { puzzlesScreen } from "./puzzles.js";
export { openSettings } from "./settings.js";
export { openFile, openLink, openText } from "./study/files.js";
export { studyGame } from "./study/record.js";
export { followReview } from "./study/reviewing.js";
export { studyScreen } from "./study/view.js";
export { whyView } from "./why/view.js";

/** @param {string} name */
const addSheet = (name) =>
  new Promise((onload, onerror) => {
    const sheet = { rel: "stylesheet", href: `css/${name}.css`, onload, onerror };
    document
      .getElementById("last-sheet")
      ?.before(Object.assign(document.createElement("link"), sheet));
  });

await Promise.all(["why", "study", "lists"].map(addSheet));
