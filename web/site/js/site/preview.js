// build.js writes the session's own first answers in place of this file, so that a first visit has
// a board before the module has arrived.

/** @type {typeof import("../../../page/js/core/transport.js").preview} */
export default null;
