// Choosing a record's rule. Some name none, as a RenLib library never does.

import { catalogue } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { button } from "../ui/controls.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { change } from "./record.js";

/** @param {Wire.StudyView} view */
export function guessedRuleView({ rule_is_named, board }) {
  if (rule_is_named) return null;
  return h(
    "div.banner",
    null,
    h("span", null, t("study.guessed")),
    button(t("study.rule"), () => showRules(board.place.variant)),
  );
}

/** @param {Wire.Variant} variant */
export function showRules({ connect, rule: current }) {
  const games = catalogue().games.filter((game) => game.connects.includes(connect));
  const rules = [...new Set(games.map((game) => game.variant.rule))];
  /** @param {Wire.Rule} rule */
  const ruleView = (rule) => {
    const onclick = () => {
      change({ do: "rule", rule });
      closeDialog();
    };
    const about = h("span.faint", null, t(`game.${rule}.about`, { n: connect }));
    return h(
      "li",
      null,
      h(
        "button",
        { onclick, "aria-current": rule === current },
        h("b", null, t(`game.${rule}`)),
        about,
      ),
    );
  };
  openDialog("study.rule", () => h("ul.formats.rules", null, rules.map(ruleView)));
}
