// The page's languages.

import english from "../../lang/en.js";
import { preferences } from "./storage.js";

/** @typedef {keyof typeof english} Key */
/** @typedef {Record<string, string | number | null | undefined>} Values */

export const LANGUAGES = { en: "English", zh: "简体中文", ja: "日本語" };

/** @type {Record<string, string>} */
let phrases = english;
export let language = "en";

/** Loads the chosen language, or else the first of the browser's that we have. */
export async function loadLanguage() {
  const wanted = [preferences.language, ...navigator.languages].map((tag) => tag.slice(0, 2));
  const code = wanted.find((code) => code in LANGUAGES) ?? "en";
  try {
    phrases = (await import(`../../lang/${code}.js`)).default;
    language = code;
  } catch {
    // The server is away, so the page stays as it is.
  }
  document.documentElement.lang = language === "zh" ? "zh-Hans" : language;
}

/**
 * A phrase. In it, `{name}` is a value, and `{name|one|many}` the word that suits that number.
 * @param {Key} key
 * @param {Values} [values]
 */
export function t(key, values = {}) {
  return phrases[key].replace(/\{(\w+)(?:\|(.*?)\|(.*?))?\}/g, (_, name, one, many) =>
    one === undefined ? String(values[name] ?? "") : values[name] === 1 ? one : many,
  );
}

/**
 * The phrase for a word from the table, which may know words that the page does not.
 * @param {string} key
 * @param {string} otherwise
 * @param {Values} [values]
 */
export function phrase(key, otherwise, values) {
  return key in phrases ? t(/** @type {Key} */ (key), values) : otherwise;
}

/**
 * `12K` or `1.2万`.
 * @param {number} number
 */
export function compact(number) {
  if (Math.abs(number) < 1000) return String(number);
  return number.toLocaleString(language, { notation: "compact", maximumSignificantDigits: 2 });
}
