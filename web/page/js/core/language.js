// The page's languages. Each has a table of the page's own texts, and each but English also a
// table of the phrases that the session sends.

import english from "../../lang/en.js";
import { preferences } from "./storage.js";

/** @typedef {keyof typeof english} Key */
/** @typedef {Record<string, string | number | null | undefined>} Values */

export const LANGUAGES = { en: "English", zh: "简体中文", ja: "日本語" };

/** @type {Record<string, string>} */
let texts = english;
/** @type {Record<string, string | undefined>} */
let phrases = {};
export let language = "en";

/** @type {Record<string, () => Promise<{ default: Record<string, string> }>[]>} */
const TABLES = {
  zh: () => [import("../../lang/zh.js"), import("../../lang/zh-phrases.js")],
  ja: () => [import("../../lang/ja.js"), import("../../lang/ja-phrases.js")],
};

/** Loads the chosen language, or else the first of the browser's that we have. */
export async function loadLanguage() {
  const wanted = [preferences.language, ...navigator.languages].map((tag) => tag.slice(0, 2));
  const code = wanted.find((code) => code in LANGUAGES) ?? "en";
  try {
    const [ownTable, phraseTable] = await Promise.all(TABLES[code]?.() ?? []);
    texts = ownTable?.default ?? english;
    phrases = phraseTable?.default ?? {};
    language = code;
  } catch {
    // The tables cannot be fetched, so the language stays as it is.
  }
  document.documentElement.lang = language === "zh" ? "zh-Hans" : language;
}

/**
 * In a template, `{name}` is a value, and `{name|one|many}` the word that suits that number.
 * @param {string} template
 * @param {Values} values
 */
function fill(template, values) {
  return template.replace(/\{(\w+)(?:\|(.*?)\|(.*?))?\}/g, (_, name, one, many) =>
    one === undefined ? String(values[name] ?? "") : values[name] === 1 ? one : many,
  );
}

/**
 * One of the page's own texts.
 * @param {Key} key
 * @param {Values} [values]
 */
export const t = (key, values = {}) => fill(texts[key], values);

/**
 * The text for a name from the catalogue, which may have names that the page does not know.
 * @param {string} key
 * @param {string} fallback
 * @param {Values} [values]
 */
export const tOr = (key, fallback, values = {}) => fill(texts[key] ?? fallback, values);

/**
 * A phrase from the session, in English if the language's table lacks it.
 * @param {Wire.Phrase} phrase
 * @returns {string}
 */
export function translate({ key, text, args }) {
  const template = phrases[key];
  if (template === undefined) return text;
  const values = Object.entries(args).map(([name, value]) => [
    name,
    typeof value === "object" ? translate(value) : value,
  ]);
  return fill(template, Object.fromEntries(values));
}

/**
 * A phrase with a capital, unless it begins with a point, a file's name or the like.
 * @param {Wire.Phrase} phrase
 */
export function label(phrase) {
  const text = translate(phrase);
  return /^[a-z']+(?:[ ,]|$)/.test(text) ? text[0].toUpperCase() + text.slice(1) : text;
}

/**
 * Phrases as whole sentences.
 * @param {Wire.Phrase[]} list
 */
export function sentences(...list) {
  const ended = list
    .map(label)
    .map((text) => (/[.!?。！？]$/.test(text) ? text : t("sentence", { text })));
  return ended.join(language === "en" ? " " : "");
}

/**
 * `12K` or `1.2万`.
 * @param {number} number
 */
export function compact(number) {
  if (Math.abs(number) < 1000) return String(number);
  return number.toLocaleString(language, { notation: "compact", maximumSignificantDigits: 2 });
}
