// The link to a relay: a WebSocket, and a data channel beside it if one opens.
// command/relay/link.mjs describes the text frames.

/**
 * @typedef {object} JounceLink
 * @property {WebSocket} [socket]
 * @property {RTCPeerConnection} [connection]
 * @property {RTCDataChannel} [channel]
 * @property {ArrayBuffer[]} messages From the socket, oldest first.
 * @property {ArrayBuffer[]} datagrams
 * @property {number} queuedBytes Of `messages`, with what each costs to keep.
 * @property {string} problem
 */

const jnNet = { link: /** @type {JounceLink} */ ({ messages: [], datagrams: [], queuedBytes: 0, problem: "" }) };

/** @param {ArrayBuffer} message */
const jnCostOf = (message) => message.byteLength + 100;

/** @param {JounceLink} link */
function jnCloseLink(link) {
  link.socket?.close();
  link.connection?.close();
  link.socket = link.connection = link.channel = undefined;
}

/**
 * Rejects in a browser that has WebRTC turned off.
 * @param {JounceLink} link
 */
async function jnOfferChannel(link) {
  const mostDatagrams = 64;
  const connection = (link.connection = new RTCPeerConnection());
  link.channel = connection.createDataChannel("", { negotiated: true, id: 0, ordered: false, maxRetransmits: 0 });
  link.channel.binaryType = "arraybuffer";
  link.channel.onmessage = ({ data }) => {
    // A hidden tab reads nothing, and then wants only the latest.
    if (data instanceof ArrayBuffer && link.datagrams.push(data) > mostDatagrams) link.datagrams.shift();
  };
  const offer = await connection.createOffer(); // It has none of this machine's addresses yet.
  await connection.setLocalDescription(offer);
  link.socket?.send(`offer\n${offer.sdp}`);
}

/**
 * @param {JounceLink} link
 * @param {string | ArrayBuffer} data
 */
function jnOnSocketMessage(link, data) {
  const mostQueuedBytes = 16 << 20;
  if (typeof data === "string") {
    const [, heading, body] = /^(\w+)\n(.*)/s.exec(data) ?? [];
    if (heading === "closing") link.problem = body;
    if (heading === "answer") link.connection?.setRemoteDescription({ type: "answer", sdp: body }).catch(() => {});
    return;
  }
  link.messages.push(data);
  link.queuedBytes += jnCostOf(data);
  if (link.queuedBytes <= mostQueuedBytes) return;
  link.problem = "this tab has been hidden for too long";
  jnCloseLink(link);
}

/**
 * @param {number} _context
 * @param {number} url
 */
function jnConnect(_context, url) {
  const timeoutMs = 10_000;
  jnCloseLink(jnNet.link);
  /** @type {JounceLink} */
  const link = (jnNet.link = { messages: [], datagrams: [], queuedBytes: 0, problem: "" });
  try {
    link.socket = new WebSocket(UTF8ToString(url));
  } catch (error) {
    const isInsecure = error instanceof Error && error.name === "SecurityError";
    link.problem = isInsecure ? "a page on https:// needs a wss:// relay" : "the relay's address is not a ws:// or wss:// one";
    return;
  }
  const timer = setTimeout(jnCloseLink, timeoutMs, link);
  link.problem = `nothing answers there${link.socket.url.startsWith("wss:") ? ", or its certificate is not trusted" : ""}`;
  link.socket.binaryType = "arraybuffer";
  link.socket.onopen = () => {
    clearTimeout(timer);
    link.problem = "";
    jnOfferChannel(link).catch(() => {}); // The socket carries everything then.
  };
  link.socket.onmessage = ({ data }) => jnOnSocketMessage(link, data);
  link.socket.onclose = () => jnCloseLink(link);
}

/** Returns a `jn_link_state`. */
function jnLinkState() {
  const [closed, connecting, open, hasDatagrams] = [0, 1, 2, 3];
  const { socket, connection, channel, messages } = jnNet.link;
  if (!socket) return messages.length > 0 ? open : closed;
  if (socket.readyState === WebSocket.CONNECTING) return connecting;
  // A channel stays "open" for long after its packets have stopped coming through.
  return channel?.readyState === "open" && connection?.connectionState === "connected" ? hasDatagrams : open;
}

/**
 * @param {number} _context
 * @param {number} bytes
 * @param {number} size
 * @param {number} asDatagram
 */
function jnSend(_context, bytes, size, asDatagram) {
  const mostWaitingBytes = 4096; // Datagrams behind more than this would be stale as they left.
  const { socket, channel } = jnNet.link;
  const message = HEAPU8.slice(bytes, bytes + size);
  if (!asDatagram && socket?.readyState === WebSocket.OPEN) socket.send(message);
  if (asDatagram && channel?.readyState === "open" && channel.bufferedAmount < mostWaitingBytes) channel.send(message);
}

/**
 * @param {number} buffer
 * @param {number} capacity
 * @param {number} wasDatagram
 */
function jnReceive(buffer, capacity, wasDatagram) {
  const { link } = jnNet;
  for (;;) {
    const isDatagram = link.messages.length === 0;
    const message = (isDatagram ? link.datagrams : link.messages).shift();
    if (!message) return 0;
    if (!isDatagram) link.queuedBytes -= jnCostOf(message);
    if (message.byteLength === 0 || message.byteLength > capacity) continue;
    HEAPU8.set(new Uint8Array(message), buffer);
    HEAPU8[wasDatagram] = Number(isDatagram);
    return message.byteLength;
  }
}

/**
 * @param {number} text
 * @param {number} size
 */
function jnDefaultRelay(text, size) {
  const named = document.querySelector('meta[name="jounce-relay"]')?.getAttribute("content");
  stringToUTF8(named ? new URL(named, window.location.href).href.replace(/^http/, "ws").replace(/\/$/, "") : "", text, size);
}

addToLibrary({
  $jnNet: jnNet,
  $jnCostOf: jnCostOf,
  $jnCloseLink: jnCloseLink,
  $jnOfferChannel: jnOfferChannel,
  $jnOnSocketMessage__deps: ["$jnCostOf", "$jnCloseLink"],
  $jnOnSocketMessage: jnOnSocketMessage,

  jn_web_connect__deps: ["$jnNet", "$jnCloseLink", "$jnOfferChannel", "$jnOnSocketMessage", "$UTF8ToString"],
  jn_web_connect: jnConnect,

  jn_web_disconnect__deps: ["$jnNet", "$jnCloseLink"],
  jn_web_disconnect() {
    jnCloseLink(jnNet.link);
    jnNet.link = { messages: [], datagrams: [], queuedBytes: 0, problem: jnNet.link.problem };
  },

  jn_web_link_state__deps: ["$jnNet"],
  jn_web_link_state: jnLinkState,

  jn_web_link_problem__deps: ["$jnNet", "$stringToUTF8"],
  /** @type {(text: number, size: number) => void} */
  jn_web_link_problem: (text, size) => stringToUTF8(jnNet.link.problem, text, size),

  jn_web_send__deps: ["$jnNet"],
  jn_web_send: jnSend,

  jn_web_receive__deps: ["$jnNet", "$jnCostOf"],
  jn_web_receive: jnReceive,

  jn_web_default_relay__deps: ["$stringToUTF8"],
  jn_web_default_relay: jnDefaultRelay,
});
