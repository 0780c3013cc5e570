// The person's rating at each game, with its graph.

import { h } from "./core/dom.js";
import { sentences, t, tOr } from "./core/language.js";
import { subscribe } from "./core/subscription.js";
import { spinner } from "./ui/controls.js";
import { openDialog } from "./ui/dialog.js";

const WIDTH = 320;
const HEIGHT = 120;
/** The room for the axis's numbers, and around the curve. */
const LEFT = 38;
const INSET = 10;

/** Shows them over the game that has just ended. */
export function openRatings() {
  openDialog("rating.title", () => {
    const { games } = subscribe("ratings", { type: "games", skip: 0 });
    return games ? games.games.ratings.map(ratingCard) : spinner();
  });
}

/** @param {Wire.Games} games */
export function ratingsView({ ratings, rating_damage }) {
  if (ratings.length + rating_damage.length === 0) return null;
  return [
    h("h2", null, t("rating.title")),
    ratings.map(ratingCard),
    rating_damage.length > 0 && h("p.problem", null, sentences(...rating_damage)),
  ];
}

/** @param {Wire.RatingView} rating */
function ratingCard({ game, deviation, games, history }) {
  return h(
    "figure.rating",
    { key: game },
    h(
      "figcaption",
      null,
      h("span", null, tOr(`game.${game}`, game)),
      h("strong", null, history[history.length - 1]),
      h("small.faint", null, t("rating.about", { deviation, n: games })),
    ),
    graphView(history),
  );
}

/** @param {number[]} history */
function graphView(history) {
  const least = Math.min(...history);
  const most = Math.max(...history);
  const step = [50, 100, 250, 500].find((it) => most - least < 3 * it) ?? 1000;
  const low = step * Math.floor(least / step);
  const high = step * (Math.floor(most / step) + 1);
  /** @param {number} rating */
  const y = (rating) => INSET + ((high - rating) / (high - low)) * (HEIGHT - 2 * INSET);
  /** @param {number} index */
  const x = (index) => LEFT + ((index + 0.5) / history.length) * (WIDTH - LEFT);
  const ticks = Array.from({ length: (high - low) / step + 1 }, (_, index) => low + index * step);
  const label = t("rating.graph", { first: history[0], last: history[history.length - 1] });
  return h(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    ticks.map((tick) => [
      h("path", { d: `M${LEFT} ${y(tick)}H${WIDTH}` }),
      h("text", { x: LEFT - 6, y: y(tick) + 4 }, tick),
    ]),
    h("polyline", { points: history.map((it, index) => `${x(index)},${y(it)}`).join(" ") }),
    history.length <= 40 &&
      history.map((it, index) => h("circle", { cx: x(index), cy: y(it), r: 3 })),
  );
}
