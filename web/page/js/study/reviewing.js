// The review that is under way. It goes on whichever view is shown.

import { subscribe } from "../core/subscription.js";
import { study } from "./record.js";

export function subscribeToReview() {
  const isWanted = study.reviewed === study.revision && study.isReady();
  return subscribe("review", isWanted ? { type: "review" } : null, {
    lane: "review",
    scope: study.revision,
  });
}
