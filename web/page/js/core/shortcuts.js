// The keyboard shortcuts of the view that is shown.

/** @type {Record<string, () => void>} */
let actions = {};

/**
 * @param {typeof actions} current By `KeyboardEvent.key`, with letters in lower case. One that needs
 * Control or Command is named as `ctrl+z` or `ctrl+shift+z`.
 */
export const setShortcuts = (current) => void (actions = current);

/**
 * @param {string} key
 * @returns {(() => void) | undefined}
 */
export const shortcutFor = (key) => actions[key.length === 1 ? key.toLowerCase() : key];
