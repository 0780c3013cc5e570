// The line to the table. This is the only file that knows the transport.

import { redraw } from "./dom.js";

/** @typedef {(event: Wire.Event, isLast: boolean) => void} Handler */

/** A reply that takes longer than this to begin means that the connection is dead. */
const PATIENCE_MS = 10_000;
const LONGEST_RETRY_MS = 2000;

/** @type {WebSocket | undefined} */
let socket;
/** @type {Map<number, Handler>} */
const handlers = new Map();
let lastId = 0;
let watchdog = 0;

export const link = {
  isOpen: false,
  /** Whether it was open, or should have been by now. */
  isLost: false,
  /** Counts connections. Each one is a new session, which remembers nothing. */
  session: 0,
};

/**
 * Connects, and connects again whenever the line drops.
 * @param {() => void} onOpen
 * @param {(event: Wire.Event) => void} onNews Gets the events that answer no request.
 */
export function connect(onOpen, onNews, retryMs = 100) {
  const began = performance.now();
  const address = new URL("socket", location.href);
  address.protocol = address.protocol.replace("http", "ws");
  const current = (socket = new WebSocket(address));
  current.onopen = () => {
    Object.assign(link, { isOpen: true, isLost: false, session: link.session + 1 });
    onOpen();
    redraw();
  };
  current.onmessage = ({ data }) => {
    clearTimeout(watchdog);
    const { id, more, ...event } = JSON.parse(data);
    const handler = id === undefined ? onNews : handlers.get(id);
    if (!more) handlers.delete(id);
    handler?.(event, !more);
    redraw();
  };
  current.onclose = () => {
    current.onclose = current.onmessage = null;
    current.close();
    clearTimeout(watchdog);
    Object.assign(link, { isOpen: false, isLost: true });
    handlers.clear();
    // Only a connection that has lasted earns a quick retry.
    const wait = performance.now() - began > PATIENCE_MS ? 100 : retryMs;
    setTimeout(() => connect(onOpen, onNews, Math.min(2 * wait, LONGEST_RETRY_MS)), wait);
    redraw();
  };
}

/**
 * Sends a request, unless the line is down. Gives a function that drops its further replies.
 * @param {Wire.Request} request
 * @param {Handler} [handler]
 */
export function send(request, handler) {
  const id = ++lastId;
  if (link.isOpen) {
    if (handler) handlers.set(id, handler);
    socket?.send(JSON.stringify({ id, ...request }));
  }
  return () => void handlers.delete(id);
}

/** Says that a reply is due at once. A phone that has changed networks gets no other sign. */
export function expectReply() {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => socket?.onclose?.(new CloseEvent("close")), PATIENCE_MS);
}
