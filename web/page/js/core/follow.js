// Questions that stand for as long as a view shows their answers.
//
// A view calls `follow` each time that it is drawn. The request is sent when it changes and after
// a reconnection, and the thinking stops as soon as no view asks any more.

import { link, send } from "./link.js";

/**
 * The latest reply of each type.
 * @typedef {{ [E in Wire.Event as E["type"]]?: E } & { isDone?: boolean }} Replies
 */

/**
 * @typedef {object} Options
 * @property {Wire.Lane} [lane] What to stop when the question is dropped.
 * @property {unknown} [scope] While this stays the same, old replies show until new ones come.
 * @property {unknown} [version] Asks again when this changes.
 */

/**
 * @typedef {object} Question
 * @property {string} key
 * @property {string} scope
 * @property {Replies} replies
 * @property {() => void} drop
 * @property {boolean} isWanted
 */

/** @type {Map<string, Question>} */
const questions = new Map();

/**
 * @param {string} name
 * @param {Wire.Request | null} request
 * @param {Options} [options]
 * @returns {Replies}
 */
export function follow(name, request, { lane, scope = request, version } = {}) {
  const key = JSON.stringify([request, version, link.session, scope]);
  const old = questions.get(name);
  if (old?.key === key) {
    old.isWanted = true;
    return old.replies;
  }
  old?.drop();
  /** @type {Replies} */
  const replies = old?.scope === JSON.stringify(scope) ? old.replies : {};
  replies.isDone = !request;
  const forget =
    request &&
    send(request, (event, isLast) => {
      Object.assign(replies, { refused: undefined, [event.type]: event, isDone: isLast });
    });
  const drop = () => {
    forget?.();
    if (lane && !replies.isDone) send({ type: "stop", lane });
  };
  questions.set(name, { key, scope: JSON.stringify(scope), replies, drop, isWanted: true });
  return replies;
}

/** Drops the questions that the last drawing did not ask. */
export function sweep() {
  for (const [name, question] of questions) {
    if (!question.isWanted) {
      question.drop();
      questions.delete(name);
    }
    question.isWanted = false;
  }
}
