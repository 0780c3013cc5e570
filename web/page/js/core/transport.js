// The channel that carries JSON text to a session and back. No other file knows that it is a
// WebSocket, and the static site has a file of its own in this one's place.

/**
 * Where the browser stores the games: whether it has promised to keep them, may clear them, or
 * refuses them.
 * @typedef {"kept" | "clearable" | "refused"} Keeping
 */

/**
 * @typedef {object} Listener
 * @property {() => void} onOpen
 * @property {(text: string) => void} onMessage
 * @property {() => void} onClose Called once, also if the channel never opened.
 * @property {(keeping: Keeping) => void} onKeeping Never called by a server.
 */

/**
 * What a first visit can show while the session is still starting.
 * @type {{ catalogue: Wire.Catalogue, table: Wire.TableView } | null}
 */
export const preview = null;

/** The page's address for others to see: without the token that `narabe serve --host` puts in it. */
export const publicAddress = () =>
  new URL(location.pathname.replace(/\/[a-z2-9]{16}\/$/, "/"), location.origin);

/** @typedef {{ send: (text: string) => void, close: () => void }} Channel */

/**
 * @param {Listener} listener
 * @returns {Channel}
 */
export function openChannel({ onOpen, onMessage, onClose }) {
  const address = new URL("socket", location.href);
  address.protocol = address.protocol.replace("http", "ws");
  const socket = new WebSocket(address);
  // A dead socket never finishes its closing handshake, so this does not wait for it.
  const close = () => {
    socket.onclose = null;
    socket.onmessage = null;
    socket.close();
    onClose();
  };
  socket.onopen = onOpen;
  socket.onmessage = ({ data }) => onMessage(data);
  socket.onclose = close;
  return { send: (text) => socket.send(text), close };
}
