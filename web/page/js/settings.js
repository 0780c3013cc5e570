// Settings, and the list of keys.

import { SMALLEST_ZOOM } from "./board/board.js";
import { h, redraw } from "./core/dom.js";
import { LANGUAGES, language, loadLanguage, t } from "./core/language.js";
import { applyTheme, setPreferences, preferences } from "./core/storage.js";
import { radios, toggle } from "./ui/controls.js";
import { openDialog } from "./ui/dialog.js";

const SWITCHES = /** @type {const} */ (["coordinates", "numbers", "sound", "confirmTaps"]);
const THEMES = /** @type {const} */ (["auto", "light", "dark"]);
const KEYS = /** @type {const} */ ([
  ["B", "keys.board"],
  ["← ↑ → ↓ · h8", "keys.cursor"],
  ["Enter", "keys.place"],
  ["N Enter", "keys.letters"],
  ["Esc", "keys.leave"],
  ["← → Home End", "keys.moves"],
  ["PgUp PgDn", "keys.pages"],
  ["↑ ↓", "keys.variations"],
  ["W", "tab.why"],
  ["H · U · N", "keys.play"],
  ["E · O · S", "keys.study"],
  ["Ctrl+Z · Ctrl+Y", "keys.history"],
]);

export function openSettings() {
  openDialog("settings", () => [
    h("h3", null, t("settings.language")),
    radios(
      "segments",
      t("settings.language"),
      Object.entries(LANGUAGES).map(([code, name]) => [code, h("span", { lang: code }, name)]),
      language,
      (language) => {
        setPreferences({ language });
        void loadLanguage().then(redraw);
      },
    ),
    h("p.faint", null, t("settings.translated")),
    h("h3", null, t("settings.theme")),
    radios(
      "segments",
      t("settings.theme"),
      THEMES.map((theme) => [theme, t(`theme.${theme}`)]),
      preferences.theme,
      (theme) => {
        setPreferences({ theme });
        applyTheme();
      },
    ),
    h("h3", null, t("settings.board")),
    h(
      "div.switches",
      null,
      SWITCHES.map((name) =>
        toggle(t(`settings.${name}`), preferences[name], (is) => setPreferences({ [name]: is })),
      ),
    ),
    h(
      "label.field.wide-only",
      null,
      h("span", null, t("settings.size")),
      h("input", {
        type: "range",
        min: SMALLEST_ZOOM,
        max: 1,
        step: 0.05,
        value: preferences.zoom,
        /** @param {{ target: HTMLInputElement }} event */
        oninput: ({ target }) => setPreferences({ zoom: target.valueAsNumber }),
      }),
    ),
    h(
      "details",
      null,
      h("summary", null, t("keys")),
      h(
        "dl.keys",
        null,
        KEYS.map(([keys, what]) => [h("dt", null, h("kbd", null, keys)), h("dd", null, t(what))]),
      ),
    ),
  ]);
}
