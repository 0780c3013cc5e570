// The fields that choose a game and a board.

import { catalogue } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { t, tOr } from "../core/language.js";
import { numbers, radios, select } from "./controls.js";

/**
 * The catalogue's game that this is, or else the one with its rule.
 * @param {Wire.Variant} variant
 */
export function gameOf(variant) {
  const { games } = catalogue();
  /** @param {Wire.Variant} it */
  const key = (it) => [it.rule, it.width, it.height, it.connect].join();
  const same = games.find((game) => key(game.variant) === key(variant));
  return same ?? games.find((game) => game.variant.rule === variant.rule) ?? games[0];
}

/**
 * @param {Wire.Variant} variant
 * @param {(variant: Wire.Variant) => void} onChange
 */
export function variantFields(variant, onChange) {
  const { games, shortest_side, longest_side } = catalogue();
  const game = gameOf(variant);
  const sides = numbers(shortest_side, longest_side);
  const { width, height, connect } = variant;
  return [
    radios(
      "chips",
      t("setup.game"),
      games.map(({ name }, index) => [index, tOr(`game.${name}`, name)]),
      games.indexOf(game),
      (index) => onChange(games[index].variant),
    ),
    h("p.faint", null, tOr(`game.${game.name}.about`, "", { n: connect })),
    h(
      "div.fields",
      null,
      select(t("setup.width"), sides, width, (wanted) =>
        onChange({ ...variant, width: wanted, height: width === height ? wanted : height }),
      ),
      select(t("setup.height"), sides, height, (height) => onChange({ ...variant, height })),
      select(
        t("setup.connect"),
        game.connects.map((length) => [length, String(length)]),
        connect,
        (connect) => onChange({ ...variant, connect }),
      ),
    ),
  ];
}
