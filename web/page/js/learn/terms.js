// The terms: finding them in a text, and the dialog with a term's diagram.

import { stone, stroke, surface } from "../board/surface.js";
import { connection, send } from "../core/connection.js";
import { h } from "../core/dom.js";
import { language, sentences, t, translate } from "../core/language.js";
import { sideName } from "../core/words.js";
import { closeDialog, coverDialog } from "../ui/dialog.js";

/** @type {Extract<Wire.Event, { type: "terms" }> | undefined} */
let glossary;
let askedIn = 0;
/** @type {{ language: string, terms: Map<string, Wire.TermView | null> } | undefined} */
let spellings;
/** @type {Wire.TermView} The one in the dialog. */
let shown;

/** The terms, once they have come. */
export function allTerms() {
  if (!glossary && connection.isOpen && askedIn !== connection.session) {
    askedIn = connection.session;
    send({ type: "terms" }, (event) => event.type === "terms" && (glossary = event));
  }
  return glossary?.terms ?? [];
}

/** Each spelling in the present language, in lower case. A false friend has no term. */
function termsBySpelling() {
  if (!glossary || spellings?.language === language) return spellings?.terms;
  const terms = new Map();
  for (const term of [...glossary.terms, null]) {
    const list = translate(term?.spellings ?? glossary.false_friends);
    list.split("|").forEach((it) => terms.set(it.toLowerCase(), term));
  }
  spellings = { language, terms };
  return terms;
}

/**
 * What phrases quote, such as a player's or a file's name.
 * @param {Wire.Phrase[]} phrases
 * @returns {string[]}
 */
const quotations = (phrases) =>
  phrases
    .flatMap((it) => Object.values(it.args))
    .flatMap((it) =>
      typeof it === "object" ? quotations([it]) : typeof it === "string" ? it : [],
    );

/** @param {string} text */
const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/**
 * A text in which the first mention of each term is a button. The longest spelling counts.
 * @param {string} text
 * @param {Wire.Phrase[]} phrases
 * @param {Wire.TermView} [subject] The term that the text is about, which is no button.
 * @returns {import("../core/dom.js").Child}
 */
export function linked(text, phrases, subject) {
  allTerms();
  const terms = termsBySpelling();
  if (!terms) return text;
  const quoted = quotations(phrases).map((it) => it.toLowerCase());
  const edge = language === "en" ? "\\b" : "";
  const words = [...terms.keys()].sort((a, b) => b.length - a.length).map(escaped);
  const pattern = [...quoted.filter(Boolean).map(escaped), `${edge}(?:${words.join("|")})${edge}`];
  const seen = new Set([subject]);
  const parts = text.split(new RegExp(`(${pattern.join("|")})`, "i"));
  return parts.map((part, index) => {
    const spelling = part.toLowerCase();
    const term = index % 2 && !quoted.includes(spelling) && terms.get(spelling);
    if (!term || seen.has(term)) return part;
    seen.add(term);
    // A line may break after a button, even before a comma.
    const [stops = ""] = /^\p{Po}+/u.exec(parts[index + 1]) ?? [];
    parts[index + 1] = parts[index + 1].slice(stops.length);
    return h("span.unbroken", { key: term.name }, termButton("term", term, part), stops);
  });
}

/** @param {Wire.TermView} term */
export function titleOf(term) {
  const [title] = translate(term.spellings).split("|");
  return title[0].toUpperCase() + title.slice(1);
}

/**
 * @param {string} look
 * @param {Wire.TermView} term
 * @param {string} text
 */
export function termButton(look, term, text) {
  /** @param {{ currentTarget: Element }} event */
  const onclick = ({ currentTarget }) => {
    shown = term;
    if (!currentTarget.closest(".definition")) coverDialog("learn.terms", definitionView);
  };
  const attributes = { key: term.name, type: "button", "aria-haspopup": "dialog", onclick };
  return h(`button.${look}`, attributes, text);
}

/**
 * Bands along some rows and the winning one. They lie under the stones, whose numbers stay clear.
 * @param {Wire.Point[][]} rows
 * @param {Wire.End | null} end
 */
export const rowsLayer = (rows, end) => [
  rows.map((row) => stroke("row-shown", row)),
  !!end?.row.length && stroke("row-shown.won", end.row),
];

function definitionView() {
  const { board, rows, meaning, lesson, lesson_title: title } = shown;
  const { box, grid } = surface(board, true);
  const stones = board.stones.map((it) => stone(board, it.point, it.side, { label: it.number }));
  const played = board.stones.filter((it) => it.number);
  played.sort((a, b) => Number(a.number) - Number(b.number));
  const moves = played.map((it) => `${it.number}. ${sideName(it.side, board)} ${it.point}`);
  const label = t("learn.diagram", { moves: moves.join(", ") });
  const toLesson = { href: `#learn/lessons/${lesson}`, onclick: closeDialog };
  return h(
    "div.definition",
    null,
    h(
      "svg.wood",
      { viewBox: box.join(" "), role: "img", "aria-label": label },
      grid,
      rowsLayer(rows, board.end),
      h("g", { key: shown.name }, stones),
    ),
    h(
      "div",
      { "aria-live": "polite" },
      h("h3", null, titleOf(shown)),
      h("p", null, linked(sentences(meaning), [], shown)),
      title && h("a.button", toLesson, t("learn.taught", { title: translate(title) })),
    ),
  );
}
