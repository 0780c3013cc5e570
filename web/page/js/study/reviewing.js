// The review that is under way. It goes on whichever view is shown.

import { follow } from "../core/follow.js";
import { study } from "./record.js";

export function followReview() {
  const isWanted = study.reviewed === study.revision && study.isReady();
  return follow("review", isWanted ? { type: "review" } : null, {
    lane: "review",
    scope: study.revision,
  });
}
