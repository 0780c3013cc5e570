// A game's review, and trying again where it went wrong.

import { at, stone } from "../board/surface.js";
import { h } from "../core/dom.js";
import { subscribe } from "../core/subscription.js";
import { t } from "../core/language.js";
import { send } from "../core/connection.js";
import { notify, notifyRefusal, requireConnection } from "../core/notice.js";
import { explained } from "../core/terms.js";
import { moveName, opponentName, other, percent, refusalText, sideName } from "../core/words.js";
import { bar, button, spinner } from "../ui/controls.js";
import { sideIcon } from "../ui/icons.js";
import { lineView } from "../ui/line.js";
import { graphView } from "./graph.js";
import { change, onReply, study } from "./record.js";
import { beginReview } from "./reviewing.js";
import { SIGNS } from "./signs.js";
import { summaryButton } from "./summary.js";

/** @typedef {import("../board/options.js").Parts} Parts */

const FAULTS = /** @type {const} */ (["inaccuracy", "mistake", "blunder"]);

/** @type {{ judged: Wire.Judged, tried: Wire.Point | null, hasArrived: boolean } | null} */
let retry = null;
/** @type {Set<number>} The faults whose better move the person has asked to see. */
let revealed = new Set();
/** @type {object | null} The replies of the review that those two belong to. */
let subject = null;

/**
 * @param {Wire.StudyView} view
 * @param {import("../core/subscription.js").Replies} replies
 * @returns {Parts}
 */
export function reviewView(view, replies) {
  const review = replies.review?.review;
  if (!review?.moves.length) return { panel: emptyState(view, replies), board: {} };

  if (subject !== replies) {
    subject = replies;
    retry = null;
    revealed = new Set();
  }
  if (retry?.judged.parent === view.node) retry.hasArrived = true;
  else if (retry?.hasArrived) retry = null;
  const judged = review.moves.find((it) => it.node === view.node);
  const parts = retry?.hasArrived
    ? retryView(retry, view.board, review)
    : judged && judgedView(judged, view.board, review);
  const panel = [
    graphView(review, view.node),
    review.pending > 0 && progress(review, !replies.isDone),
    parts?.panel ?? openingView(view, review),
    review.pending === 0 && scores(view, review),
    faultsView(view, review),
    review.pending === 0 &&
      h(
        "div.row.actions",
        null,
        button(t("review.annotate"), annotate),
        view.board.place.variant.connect === 5 && button(t("review.harvest"), harvest),
      ),
    summaryButton(),
  ];
  return { panel, board: parts?.board ?? {} };
}

const begin = () => beginReview();

/**
 * @param {Wire.StudyView} view
 * @param {import("../core/subscription.js").Replies} replies
 */
function emptyState({ tree }, { refused, isDone }) {
  const hasMoves = tree.some((node) => node.move);
  return h(
    "div.empty",
    null,
    h("p", null, t(hasMoves ? "review.about" : "review.nothing")),
    refused && h("p.problem", null, refusalText(refused.refusal)),
    isDone
      ? button(t("review.start"), begin, { primary: true, icon: "graph", disabled: !hasMoves })
      : spinner(),
  );
}

/**
 * @param {Wire.ReviewView} review
 * @param {boolean} isRunning
 */
function progress({ moves, pending }, isRunning) {
  const total = moves.length + pending;
  return h(
    "div.row.progress",
    null,
    h("span.faint", null, t("review.progress", { n: moves.length, total })),
    bar(moves.length / total),
    isRunning ? button(t("stop"), () => (study.reviewed = -1)) : button(t("review.start"), begin),
  );
}

/**
 * @param {Wire.StudyView} view
 * @param {Wire.ReviewView} review
 */
function scores({ board, facts }, { moves, accuracy }) {
  const cards = /** @type {const} */ (["black", "white"]).map((side, index) => {
    const counts = FAULTS.map((label) => {
      const n = moves.filter((it) => it.side === side && it.label === label).length;
      const name = `${t(`label.${label}`)}: ${n}`;
      return h(
        "span",
        { role: "img", title: name, "aria-label": name },
        h(`span.sign.${label}`, null, SIGNS[label]),
        n,
      );
    });
    const figure = accuracy[index];
    return h(
      "div.score",
      null,
      h(
        "p.name",
        null,
        sideIcon(side, board),
        h("span", null, opponentName(facts[side] ?? sideName(side, board))),
      ),
      h(
        "p",
        null,
        h("b", null, figure === null ? "–" : percent(figure / 100)),
        h("span.faint", null, t("review.accuracy")),
      ),
      h("p.counts", null, counts),
    );
  });
  return h("div.scores", null, cards);
}

/** @param {Wire.Label} label */
const labelView = (label) => h(`span.label.${label}`, null, t(`label.${label}`));

/**
 * Stands in the place of a verdict while the board shows an opening rule's stones.
 * @param {Wire.StudyView} view
 * @param {Wire.ReviewView} review
 */
function openingView({ board, facts, path }, { opening_stones: n, choice }) {
  const count = board.place.moves.length;
  if (!count || count > n || path.some(Boolean)) return null;
  const side = choice && sideName(choice.side, board);
  const name = choice && facts[choice.side];
  return h(
    "div.judged",
    null,
    choice && [
      h(
        "h3",
        null,
        sideIcon(choice.side, board),
        h("b", null, t("review.choice")),
        labelView(choice.label),
        h("span.faint", null, percent(choice.chance)),
      ),
      h(
        "p",
        null,
        t("review.chose", {
          name: name ? opponentName(name) : t("review.chooser"),
          side,
          n: choice.after_move,
        }),
      ),
    ],
    h("p.faint", null, t("review.openingStones", { n })),
  );
}

/**
 * @param {Wire.Judged} judged
 * @param {Wire.Board} board
 */
function verdictLine({ number, side, played, label, before, after, already_lost }, board) {
  return h(
    "h3",
    null,
    sideIcon(side, board),
    h("b", null, `${number}. ${moveName(played)}`),
    already_lost ? h("span.label", null, t("label.lost")) : labelView(label),
    h("span.faint", null, `${percent(before)} → ${percent(after)}`),
  );
}

/**
 * @param {Wire.Judged} judged
 * @param {Wire.Board} board
 * @param {Wire.ReviewView} review
 * @returns {Parts}
 */
function judgedView(judged, board, review) {
  const { played, side, label, better, reply, number, parent } = judged;
  const isFault = !!SIGNS[label];
  // Until it is asked for, the better move is the answer to Try again.
  const isHidden = isFault && !revealed.has(number);
  const remarks = judged.remarks.filter(
    (it) => it.kind !== "already-lost" && !(isHidden && it.tells_answer),
  );
  const isSpokenOf = isFault || remarks.some((it) => it.tells_answer);
  /** @param {Wire.Move[]} moves A line in the place of the move. */
  const playInstead = (moves) => {
    change({ do: "go", node: parent });
    change({ do: "play", moves });
    study.tab = "analysis";
  };
  const items = remarks.map((remark) => {
    const proof = remark.kind === "allows-win" && remark.win?.line;
    return h("li", null, explained(remark.phrase), proof && lineView("allowed", proof));
  });
  const panel = h(
    "div.judged",
    null,
    verdictLine(judged, board),
    review.turning_point === number && h("p.turning", null, t("review.turning")),
    items.length > 0 && h("ul", null, items),
    better.length > 0 &&
      (isSpokenOf || !judged.already_lost) &&
      h(
        "div.row",
        null,
        isHidden
          ? [
              button(t("review.retry"), () => tryAgain(judged), { primary: true }),
              button(t("retry.answer"), () => void revealed.add(number)),
            ]
          : button(t("review.better", { move: moveName(better[0]) }), () => playInstead(better)),
      ),
  );
  const answer = isSpokenOf && !isHidden && better[0] !== "pass" && better[0];
  const named = remarks.filter((it) => it.kind !== "stops").flatMap((it) => it.points);
  const ringed = [...new Set(named)].filter((point) => point !== answer && point !== reply);
  const badge = h(
    "g",
    { transform: "translate(36 -36)" },
    h("circle", { r: 26 }),
    h("text", null, SIGNS[label]),
  );
  const over = [
    ringed.map((point) => at("named", point, h("circle", { r: 47 }))),
    answer && at("hinted", answer, h("circle", { r: 38 })),
    reply &&
      h("g.reply", null, stone(board, reply, other(side), { ghost: true, label: number + 1 })),
    SIGNS[label] && played !== "pass" && at(`badge.${label}`, played, badge),
  ];
  return { panel, board: { over } };
}

/** @param {Wire.Judged} judged */
function tryAgain(judged) {
  retry = { judged, tried: null, hasArrived: false };
  change({ do: "go", node: judged.parent });
}

/**
 * @param {NonNullable<typeof retry>} attempt
 * @param {Wire.Board} board
 * @param {Wire.ReviewView} review
 * @returns {Parts}
 */
function retryView(attempt, board, review) {
  const { judged, tried } = attempt;
  const { number, played, side } = judged;
  const replies = subscribe("retry", tried ? { type: "try-again", number, move: tried } : null, {
    lane: "try",
  });
  const answer = replies.tried?.judged;
  const isRight = !!answer && !SIGNS[answer.label];
  const next = review.moves.find((it) => it.number > number && it.side === side && SIGNS[it.label]);
  const task = t("retry.task", { side: sideName(side, board), move: moveName(played) });
  const panel = h(
    "div.judged",
    null,
    h(
      "div",
      { role: "status" },
      answer && verdictLine(answer, board),
      h(
        "p",
        null,
        answer ? t(isRight ? "retry.right" : "retry.wrong") : replies.isDone ? task : spinner(),
      ),
      replies.refused && h("p.problem", null, refusalText(replies.refused.refusal)),
    ),
    isRight &&
      answer.remarks.length > 0 &&
      h(
        "ul",
        null,
        answer.remarks.map((it) => h("li", null, explained(it.phrase))),
      ),
    h(
      "div.row",
      null,
      !isRight && button(t("retry.answer"), () => (attempt.tried = judged.better[0])),
      next && button(t("retry.next"), () => tryAgain(next), { primary: isRight }),
      button(t("close"), () => change({ do: "go", node: judged.node })),
    ),
  );
  return {
    panel,
    board: {
      onPoint: (point) => void (attempt.tried = point),
      over: [
        played !== "pass" &&
          tried !== played &&
          at("wrong", played, h("path", { d: "M-19-19 19 19M19-19-19 19" })),
        tried && tried !== "pass" && !replies.refused && stone(board, tried, side, { last: true }),
      ],
    },
  };
}

/**
 * @param {Wire.StudyView} view
 * @param {Wire.ReviewView} review
 */
function faultsView({ board, node: current }, { moves, pending, choice, turning_point }) {
  /**
   * @param {{ node: number, side: Wire.Side, label: Wire.Label }} judged
   * @param {number} number
   * @param {string} text
   */
  const item = ({ node, side, label }, number, text) =>
    h(
      "button.move",
      {
        key: node,
        "aria-current": node === current,
        classes: { turns: number === turning_point },
        onclick: () => change({ do: "go", node }),
      },
      h("small", null, number),
      sideIcon(side, board),
      text,
      SIGNS[label] &&
        h(`span.sign.${label}`, { role: "img", "aria-label": t(`label.${label}`) }, SIGNS[label]),
      number === turning_point && h("small", null, t("review.turningPoint")),
    );
  const faults = moves.filter((judged) => SIGNS[judged.label]);
  const buttons = [
    choice && item(choice, choice.after_move, t("review.choice")),
    faults.map((judged) => item(judged, judged.number, moveName(judged.played))),
  ];
  return [
    (choice || faults.length > 0) && [
      h("h3", null, t("review.faults")),
      h("div.faults", null, buttons),
    ],
    !pending && !faults.length && h("p.faint", null, t("review.clean")),
  ];
}

function annotate() {
  if (!requireConnection()) return;
  send({ type: "annotate" }, onReply);
  study.tab = "analysis";
}

function harvest() {
  if (!requireConnection()) return;
  notify(t("review.harvesting"));
  send({ type: "harvest" }, (event) => {
    notifyRefusal(event);
    if (event.type === "harvest")
      notify(t("review.harvested", { n: event.found, added: event.added }));
  });
}
