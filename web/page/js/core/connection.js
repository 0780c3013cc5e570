// Requests and their replies, over a channel that is reopened with exponential backoff.

import { redraw } from "./dom.js";
import { openChannel } from "./transport.js";

/** @typedef {(event: Wire.Event, isLast: boolean) => void} Handler */

/** A reply that takes longer than this to begin means that the connection is dead. */
const REPLY_TIMEOUT_MS = 10_000;
const SHORTEST_RETRY_MS = 100;
const LONGEST_RETRY_MS = 2000;

/** @type {import("./transport.js").Channel | undefined} */
let channel;
/** @type {Map<number, Handler>} */
const handlers = new Map();
/** @type {{ onConnect: () => unknown, onPush: (event: Wire.Event) => void }[]} */
const listeners = [];
let lastId = 0;
let watchdog = 0;

export const connection = {
  isOpen: false,
  /** Whether it has closed, or has failed to open. */
  isLost: false,
  /** Counts connections. Each one is a new session. */
  session: 0,
  /** @type {import("./transport.js").Keeping} */
  keeping: "kept",
};

/**
 * Connects, and connects again whenever the connection is lost.
 * @param {() => void} onConnect
 * @param {(event: Wire.Event) => void} onPush Gets the events that answer no request.
 */
export function connect(onConnect, onPush, retryMs = SHORTEST_RETRY_MS) {
  const began = performance.now();
  channel = openChannel({
    onOpen() {
      connection.isOpen = true;
      connection.isLost = false;
      connection.session += 1;
      onConnect();
      listeners.forEach((it) => it.onConnect());
      redraw();
    },
    onMessage(text) {
      clearTimeout(watchdog);
      const { id, more, ...event } = JSON.parse(text);
      const handler = id === undefined ? onPush : handlers.get(id);
      if (!more) handlers.delete(id);
      handler?.(event, !more);
      if (id === undefined) listeners.forEach((it) => it.onPush(event));
      redraw();
    },
    onKeeping(keeping) {
      connection.keeping = keeping;
      redraw();
    },
    onClose() {
      clearTimeout(watchdog);
      connection.isOpen = false;
      connection.isLost = true;
      handlers.clear();
      // The backoff is reset only by a connection that has lasted.
      const wait = performance.now() - began > REPLY_TIMEOUT_MS ? SHORTEST_RETRY_MS : retryMs;
      setTimeout(() => connect(onConnect, onPush, Math.min(2 * wait, LONGEST_RETRY_MS)), wait);
      redraw();
    },
  });
}

/**
 * Tells a module that was imported later of each new connection, and of events that answer nothing.
 * @param {(typeof listeners)[number]} listener
 */
export const listen = (listener) => void listeners.push(listener);

/**
 * Sends a request, unless the connection is down. Returns a function that ignores its further
 * replies.
 * @param {Wire.Request} request
 * @param {Handler} [handler]
 */
export function send(request, handler) {
  const id = ++lastId;
  if (connection.isOpen) {
    if (handler) handlers.set(id, handler);
    channel?.send(JSON.stringify({ id, ...request }));
  }
  return () => void handlers.delete(id);
}

/** Reconnects unless a message comes soon. A phone that changes networks gets no close event. */
export function expectReply() {
  clearTimeout(watchdog);
  if (connection.isOpen) watchdog = setTimeout(() => channel?.close(), REPLY_TIMEOUT_MS);
}

/**
 * Whether a request that was sent in this session can still be answered.
 * @param {number} session
 */
export const isCurrent = (session) => connection.isOpen && session === connection.session;
