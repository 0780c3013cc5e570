// The list of lessons, and of terms.

import { STEP } from "../board/geometry.js";
import { stone, surface } from "../board/surface.js";
import { h, redraw } from "../core/dom.js";
import { sentences, t, translate } from "../core/language.js";
import { subscribe } from "../core/subscription.js";
import { bar } from "../ui/controls.js";
import { addressOf, lessonScreen, starsView } from "./lesson.js";
import { allTerms, termButton, titleOf } from "./terms.js";

/** The points across a card's picture, which is the middle of the board. */
const PICTURED = 7;

/** Counts returns to this window, since another tab or the terminal may have made progress. */
let returns = 0;
addEventListener("focus", () => {
  returns += 1;
  redraw();
});

/** @type {import("./view.js").Section} */
export const lessons = { overview, screen: lessonScreen };

function overview() {
  const list = subscribe("lessons", { type: "lessons" }, { version: returns }).lessons?.lessons;
  if (!list) return h("section.course.awaited", null, h("h2", null, t("learn.lessons")));
  const { all, due, trouble } = list;
  const done = all.filter((it) => it.stars).length;
  const next = due === null ? null : all[due];
  const hasBegun = all.some((it) => it.solved.includes(true));
  const chapters = all.filter((it, at) => it.chapter.key !== all[at - 1]?.chapter.key);
  return h(
    "section.course",
    null,
    h(
      "div.welcome",
      null,
      h("div", null, h("h2", null, t("learn.lessons")), h("p.faint", null, t("learn.about"))),
      h(
        "div",
        null,
        h(
          "a.button.primary",
          { href: next ? addressOf(next.name) : "#puzzles" },
          next
            ? t(hasBegun ? "learn.goOn" : "learn.begin", { title: translate(next.title) })
            : t("learn.toPuzzles"),
        ),
        bar(done / all.length),
        h("small.faint", null, t("learn.done", { n: done, total: all.length })),
      ),
    ),
    trouble && h("p.problem", { role: "alert" }, sentences(trouble)),
    chapters.map(({ chapter }) => [
      h("h3", null, translate(chapter)),
      h(
        "ul.lessons",
        null,
        all.filter((it) => it.chapter.key === chapter.key).map((it) => cardView(it, it === next)),
      ),
    ]),
    h("h3", null, t("learn.terms")),
    h(
      "div.row",
      null,
      allTerms().map((term) => termButton("button", term, titleOf(term))),
    ),
  );
}

/**
 * @param {Wire.ListedLesson} lesson
 * @param {boolean} isDue
 */
function cardView({ name, number, title, solved, stars, picture }, isDue) {
  const middle = (STEP * (picture.place.variant.width - 1)) / 2;
  const side = STEP * PICTURED + 20;
  const viewBox = `${middle - side / 2} ${-middle - side / 2} ${side} ${side}`;
  const stones = picture.stones.map((it) => stone(picture, it.point, it.side));
  const count = solved.filter(Boolean).length;
  return h(
    "li",
    null,
    h(
      "a",
      { href: addressOf(name), classes: { due: isDue } },
      h("svg.wood", { viewBox, "aria-hidden": true }, surface(picture, false).grid, stones),
      h(
        "span",
        null,
        h("b", null, `${number}. ${translate(title)}`),
        stars ? starsView(stars) : h("small.faint", null, `${count} / ${solved.length}`),
      ),
    ),
  );
}
