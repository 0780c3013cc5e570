// Requests that stay active for as long as a view shows their replies.
//
// A view calls `subscribe` each time that it is drawn. The request is sent when it changes and
// after a reconnection, and its job is stopped as soon as no view subscribes any more.

import { connection, send } from "./connection.js";

/**
 * The latest reply of each type.
 * @typedef {{ [E in Wire.Event as E["type"]]?: E } & { isDone?: boolean }} Replies
 */

/**
 * @typedef {object} Options
 * @property {Wire.Lane} [lane] The job to stop when the subscription is dropped.
 * @property {unknown} [scope] While this stays the same, old replies show until new ones come.
 * @property {unknown} [version] The request is sent again when this changes.
 */

/**
 * @typedef {object} Subscription
 * @property {string} key
 * @property {string} scope
 * @property {Replies} replies
 * @property {() => void} drop
 * @property {boolean} isUsed
 */

/** @type {Map<string, Subscription>} */
const subscriptions = new Map();

/**
 * @param {string} name
 * @param {Wire.Request | null} request
 * @param {Options} [options]
 * @returns {Replies}
 */
export function subscribe(name, request, { lane, scope = request, version } = {}) {
  const key = JSON.stringify([request, version, connection.session, scope]);
  const old = subscriptions.get(name);
  if (old?.key === key) {
    old.isUsed = true;
    return old.replies;
  }
  old?.drop();
  /** @type {Replies} */
  const replies = old?.scope === JSON.stringify(scope) ? old.replies : {};
  replies.isDone = !request;
  const ignore =
    request &&
    send(request, (event, isLast) => {
      Object.assign(replies, { refused: undefined, [event.type]: event, isDone: isLast });
    });
  const drop = () => {
    ignore?.();
    if (lane && !replies.isDone) send({ type: "stop", lane });
  };
  subscriptions.set(name, { key, scope: JSON.stringify(scope), replies, drop, isUsed: true });
  return replies;
}

/** Drops the subscriptions that the last drawing did not use. */
export function dropUnused() {
  for (const [name, subscription] of subscriptions) {
    if (!subscription.isUsed) {
      subscription.drop();
      subscriptions.delete(name);
    }
    subscription.isUsed = false;
  }
}
