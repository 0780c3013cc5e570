// The dialog that sets up a game.

import { catalogue, emptyPlace } from "../core/catalogue.js";
import { goTo } from "../core/router.js";
import { h } from "../core/dom.js";
import { subscribe } from "../core/subscription.js";
import { sentences, t } from "../core/language.js";
import { connection } from "../core/connection.js";
import {
  levelNames,
  levelOptions,
  opponentName,
  parseOpponent,
  refusalText,
  sideName,
} from "../core/words.js";
import { button, numbers, radios, select, toggle } from "../ui/controls.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { sideIcon } from "../ui/icons.js";
import { gameOf, variantFields } from "../ui/variant.js";
import { begin, game } from "./game.js";

const MINUTES = [0.25, 0.5, 1, 2, 3, 5, 10, 15, 20, 30, 60, 120];
const SECONDS = [0, 1, 2, 3, 5, 10, 20, 30];

/** @param {Wire.Board} [from] A position to play on from. */
export function openSetup(from) {
  const last = game.table?.setup;
  /** @type {Wire.GameSetup} */
  const setup = {
    start: from?.place ?? emptyPlace(last?.start.variant ?? catalogue().games[0].variant),
    host: ifOffered(last?.host) ?? "human",
    guest: ifOffered(last?.guest) ?? usual("engine"),
    host_side: from?.to_move ?? last?.host_side ?? "black",
    opening: from ? "free" : (last?.opening ?? "free"),
    clock: last?.clock ?? null,
    auto: last ? last.auto : true,
    coach: last?.coach,
  };
  openDialog(from ? "study.playOn" : "play.new", () => setupView(setup, !from));
}

/**
 * A resumed game may be against an outside engine that this host was not given.
 * @param {Wire.Opponent} [opponent]
 */
const ifOffered = (opponent) =>
  opponent && choices().includes(choiceOf(opponent)) ? opponent : undefined;

/** The methods, the outside engines and the person. */
function choices() {
  const { methods, outside } = catalogue();
  return [...methods.map((it) => it.method), ...outside, "human"];
}

/** @param {Wire.Opponent} opponent */
function choiceOf(opponent) {
  const { name } = parseOpponent(opponent);
  return name === "outside" ? opponent : name;
}

/** @param {string} choice */
function choiceName(choice) {
  const { name } = parseOpponent(choice);
  return name === "outside" ? opponentName(choice) : t(`player.${name}`);
}

/** @param {string} name */
function usual(name) {
  const entry = catalogue().methods.find((it) => it.method === name);
  return entry ? `${name}:${entry.usual}` : name;
}

/**
 * @param {Wire.GameSetup} setup
 * @param {boolean} isFresh
 */
function setupView(setup, isFresh) {
  const { variant } = setup.start;
  const { openings, refused } = subscribe("openings", { type: "openings", variant }, { scope: "" });
  const rules = openings?.rules ?? [setup.opening];
  const opening = rules.includes(setup.opening) ? setup.opening : "free";
  const names = choices();
  const look = { game: gameOf(variant).name };
  const guest = parseOpponent(setup.guest).name;

  const mayBeAuto = setup.host === "human" && guest === "engine";
  const isSolo = (setup.host === "human") !== (guest === "human");
  const chosen = {
    ...setup,
    opening,
    auto: (mayBeAuto && setup.auto) || undefined,
    coach: (isSolo && setup.coach) || undefined,
  };
  const request = /** @type {const} */ ({ type: "forecast", setup: chosen });
  const forecast = subscribe("forecast", request, { scope: "" }).forecast?.forecast;

  const start = () => {
    begin(chosen);
    closeDialog();
    goTo("play");
  };
  return [
    isFresh && [
      h("h3", null, t("setup.game")),
      variantFields(variant, (variant) => (setup.start = emptyPlace(variant))),
    ],
    h("h3", null, t("setup.opponent")),
    radios(
      "chips",
      t("setup.opponent"),
      names.map((name) => [name, choiceName(name)]),
      choiceOf(setup.guest),
      (name) => Object.assign(setup, { guest: usual(name), auto: true }),
    ),
    h("p.faint", null, t(`player.${guest}.about`)),
    guestLevels(setup, mayBeAuto, forecast),
    isSolo && [
      toggle(t("setup.coach"), !!setup.coach, (coach) => (setup.coach = coach)),
      h("p.faint", null, forecast?.unrated ? sentences(forecast.unrated) : t("setup.rated")),
    ],
    h("h3", null, t("setup.you")),
    h(
      "div.fields",
      null,
      radios(
        "segments",
        t("setup.colour"),
        /** @type {const} */ (["black", "white"]).map((side) => [
          side,
          [
            sideIcon(side, look),
            look.game === "tictactoe"
              ? h("span.unseen", null, sideName(side, look))
              : sideName(side, look),
          ],
        ]),
        setup.host_side,
        (side) => (setup.host_side = side),
      ),
      select(
        t("setup.host"),
        names.map((name) => [name, name === "human" ? t("play.you") : choiceName(name)]),
        choiceOf(setup.host),
        (name) => (setup.host = usual(name)),
      ),
    ),
    hostLevels(setup),
    h(
      "div.fields",
      null,
      isFresh &&
        select(
          t("setup.opening"),
          rules.map((rule) => [rule, t(`opening.${rule}`)]),
          opening,
          (rule) => (setup.opening = rule),
        ),
      clockFields(setup),
    ),
    opening !== "free" && h("p.faint", null, t(`opening.${opening}.about`)),
    refused && h("p.problem", { role: "alert" }, refusalText(refused.refusal)),
    button(t("setup.start"), start, {
      primary: true,
      autofocus: true,
      disabled: !!refused || !connection.isOpen,
    }),
  ];
}

/**
 * The opponent's levels, over the words for the chosen one. Level 0 stands for auto.
 * @param {Wire.GameSetup} setup
 * @param {boolean} mayBeAuto
 * @param {Wire.Forecast} [forecast]
 */
function guestLevels(setup, mayBeAuto, forecast) {
  const { name, level } = parseOpponent(setup.guest);
  const names = levelNames(name);
  if (names.length < 2) return null;
  const isAuto = mayBeAuto && setup.auto;
  const options = numbers(1, names.length).map(
    ([n]) => /** @type {const} */ ([n, [n, h("span.unseen", null, ` ${names[n - 1]}`)]]),
  );
  const choice = radios(
    "segments.levels",
    t("level"),
    mayBeAuto ? [[0, t("setup.auto")], ...options] : options,
    isAuto ? 0 : level,
    (n) => Object.assign(setup, { auto: n === 0, guest: n ? `${name}:${n}` : setup.guest }),
  );
  const shown = isAuto ? parseOpponent(forecast?.guest ?? name).level : level;
  const values = { level: shown, words: names[shown - 1] };
  return [
    h("div.field", null, h("span", null, t("level")), choice),
    h(
      "p.faint.level-words",
      null,
      h("strong", null, t(isAuto ? "setup.autoLevel" : "setup.level", values)),
      " ",
      isAuto ? t("setup.autoAbout") : forecast?.about && sentences(forecast.about),
    ),
  ];
}

/** @param {Wire.GameSetup} setup */
function hostLevels(setup) {
  const { name, level } = parseOpponent(setup.host);
  const options = levelOptions(name);
  const choose = (/** @type {number} */ level) => (setup.host = `${name}:${level}`);
  return options.length > 1 && select(t("setup.hostLevel"), options, level, choose);
}

/** @param {Wire.GameSetup} setup */
function clockFields(setup) {
  const { clock } = setup;
  /** @param {number} n */
  const minutes = (n) => (n < 1 ? t("seconds", { n: 60 * n }) : t("minutes", { n }));
  return [
    select(
      t("setup.clock"),
      [0, ...MINUTES].map((n) => [60_000 * n, n ? minutes(n) : t("setup.noClock")]),
      clock?.main ?? 0,
      (main) => (setup.clock = main ? { main, increment: clock?.increment ?? 0 } : null),
    ),
    clock &&
      select(
        t("setup.increment"),
        SECONDS.map((n) => [1000 * n, t("seconds", { n })]),
        clock.increment,
        (increment) => (setup.clock = { ...clock, increment }),
      ),
  ];
}
