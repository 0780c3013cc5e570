// The solver's proofs. One that is asked for goes on, and stays open, while another tab is shown.

import { connection, send } from "../core/connection.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { withTerms } from "../core/terms.js";
import { refusalText, sideName } from "../core/words.js";
import { REPEATS, button, iconButton, spinner } from "../ui/controls.js";
import { playLine } from "./record.js";

/**
 * @typedef {object} OpenProof
 * @property {string} subject The position.
 * @property {Wire.By} by
 * @property {number} step How many of its moves are shown.
 * @property {number} [session] The one that was asked for it.
 * @property {() => void} [ignore]
 * @property {Wire.Proof} [proof]
 * @property {Wire.Refusal} [refusal]
 */

/** @type {OpenProof | null} */
let open = null;
let finished = 0;

/** It grows whenever a proof may have been stored. */
export const proofsFinished = () => finished;

export function closeProof() {
  if (open && !open.proof && !open.refusal) {
    open.ignore?.();
    send({ type: "stop", lane: "solve" });
  }
  open = null;
}

/**
 * @param {OpenProof} asked
 * @param {Wire.Place} place
 */
function request(asked, place) {
  if (asked.proof || asked.refusal || asked.session === connection.session) return;
  asked.session = connection.session;
  asked.ignore = send({ type: "solve", place, by: asked.by }, (event) => {
    if (event.type === "proof") asked.proof = event.proof;
    if (event.type === "refused") asked.refusal = event.refusal;
    finished += 1;
  });
}

/**
 * @param {Wire.Board} board
 * @param {Wire.Proof} proof
 */
function verdict(board, { by, result, line }) {
  const side = sideName(board.to_move, board);
  const n = Math.ceil(line.length / 2);
  return withTerms(t(`proof.${result}`, { side, n, by: t(`by.${by}`) }));
}

/**
 * @param {Wire.Board} board
 * @param {Wire.Proof[]} stored
 * @returns {import("../board/options.js").Parts}
 */
export function proofView(board, stored) {
  const subject = JSON.stringify(board.place);
  if (open?.subject !== subject) closeProof();
  const asked = open;
  if (!asked) return { panel: choicesView(board, subject, stored), board: {} };

  request(asked, board.place);
  const { proof, refusal, step } = asked;
  const line = proof?.line ?? [];
  const text = proof ? verdict(board, proof) : refusal && refusalText(refusal);
  /** @param {number} to */
  const go = (to) => void (asked.step = Math.min(Math.max(to, 0), line.length));
  const back = () => go(asked.step - 1);
  const forward = () => go(asked.step + 1);
  const panel = h(
    "div.proof",
    null,
    h(
      "div.row.spread",
      null,
      h("p", { role: "status" }, text ?? [spinner(), t("proof.working")]),
      iconButton(text ? "close" : "stop", t(text ? "close" : "stop"), closeProof),
    ),
    line.length > 0 &&
      h(
        "div.row",
        null,
        iconButton("back", t("proof.back"), back, { ...REPEATS, "aria-disabled": step === 0 }),
        h(
          "span.count",
          { role: "status" },
          `${step} / ${line.length}`,
          step > 0 && ` · ${line[step - 1]}`,
        ),
        iconButton("forward", t("proof.forward"), forward, {
          ...REPEATS,
          "aria-disabled": step === line.length,
        }),
        h("span.gap"),
        button(t("proof.keep"), () => playLine(line)),
      ),
  );
  const steps = {
    ArrowLeft: back,
    ArrowRight: forward,
    Home: () => go(0),
    End: () => go(Infinity),
  };
  return {
    panel,
    board: { preview: step ? line.slice(0, step) : null, onPreviewPoint: closeProof },
    keys: line.length ? steps : {},
  };
}

/**
 * The kinds of proof, after the one that says most of those that are stored.
 * @param {Wire.Board} board
 * @param {string} subject
 * @param {Wire.Proof[]} stored
 */
function choicesView(board, subject, stored) {
  /** @type {Wire.By[]} */
  const kinds = board.place.variant.connect === 5 ? ["fours", "threats", "exact"] : ["exact"];
  const buttons = kinds.map((by) =>
    button(t(`solve.${by}`), () => (open = { subject, by, step: 0 }), {
      disabled: !!board.end,
      title: t(`solve.${by}.about`),
    }),
  );
  const proof = stored.find((it) => it.line.length > 0) ?? stored.at(-1);
  return [
    proof &&
      h(
        "div.row.spread.proved",
        null,
        h("p", null, verdict(board, proof)),
        proof.line.length > 0 &&
          button(t("proof.show"), () => (open = { subject, by: proof.by, step: 0, proof })),
      ),
    h("div.row.solve", null, h("span.faint", null, t("solve")), buttons),
  ];
}
