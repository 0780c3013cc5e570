// The review that is under way. It goes on whichever view is shown, and is made anew when the main
// line changes.

import { subscribe } from "../core/subscription.js";
import { change, study } from "./record.js";

/**
 * Where the board goes once the review has got there, unless the person has left `node` by then.
 * Without a number, that is the turning point.
 * @type {{ revision: number, node: number | null, number?: number }}
 */
let goal = { revision: -1, node: null };

/**
 * Reviews the open record.
 * @param {number} [number] The move to go to.
 */
export function beginReview(number) {
  study.reviewed = ++study.revision;
  goal = { revision: study.revision, node: study.view?.node ?? null, number };
}

export function subscribeToReview() {
  const isWanted = study.reviewed === study.revision && study.isReady();
  const replies = subscribe("review", isWanted ? { type: "review" } : null, {
    lane: "review",
    scope: [study.revision, study.view?.main_line],
  });
  if (isWanted && study.view) pursueGoal(study.view.node, replies.review?.review);
  return replies;
}

/**
 * @param {number} node The current one.
 * @param {Wire.ReviewView | undefined} review
 */
function pursueGoal(node, review) {
  if (goal.revision !== study.revision) goal = { revision: study.revision, node };
  if (goal.node !== node || study.tab !== "review") goal.node = null;
  if (goal.node === null || !review) return;
  const number = goal.number ?? review.turning_point;
  const choice = review.choice?.after_move === number ? review.choice : undefined;
  const found = review.moves.find((it) => it.number === number) ?? choice;
  if (!found) return;
  goal.node = null;
  change({ do: "go", node: found.node });
}
