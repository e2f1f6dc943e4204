// The unreliable channels: WebRTC data channels, all on one UDP port.
//
// The library never sees a client's own SDP, only three checked values from it. So it knows no address
// of the client's until a packet comes from there, and no client can aim it at someone else.
import { Refusal } from "../errors.mjs";
import { MAX_DATAGRAM_BYTES } from "./rooms.mjs";

/**
 * @typedef {object} Listener
 * @property {(sdp: string) => void} onAnswer
 * @property {(bytes: Uint8Array) => void} onDatagram
 * @property {(reason: string) => void} onMisuse
 *
 * @typedef {{send: (bytes: Uint8Array) => void, close: () => void}} Channel
 * @typedef {{answer: (offer: string, reachedAt: string, listener: Listener) => Channel | undefined}} Datagrams
 */

const OFFER_VALUES = [
  /^a=mid:([\w-]{1,32})\r?$/m,
  /^a=ice-ufrag:([\w+/]{4,256})\r?$/m,
  /^a=ice-pwd:([\w+/]{22,256})\r?$/m,
  /^a=fingerprint:sha-256 ((?:[\da-f]{2}:){31}[\da-f]{2})\r?$/im,
];
/** What each client can make the library hold, in each direction. */
const BUFFER_BYTES = 64 << 10;

/**
 * Undefined if it is no offer of a data channel.
 * @param {string} offer
 */
function restateOffer(offer) {
  const values = OFFER_VALUES.map((pattern) => pattern.exec(offer)?.[1]);
  if (values.includes(undefined)) return undefined;
  const [mid, user, password, fingerprint] = values;
  return `v=0
o=- 0 0 IN IP4 0.0.0.0
s=-
t=0 0
a=group:BUNDLE ${mid}
m=application 9 UDP/DTLS/SCTP webrtc-datachannel
c=IN IP4 0.0.0.0
a=mid:${mid}
a=ice-ufrag:${user}
a=ice-pwd:${password}
a=fingerprint:sha-256 ${fingerprint}
a=setup:actpass
a=sctp-port:5000
`;
}

/**
 * Gives an answer these addresses, in place of any that the library has found on this machine.
 * @param {string} sdp
 * @param {string[]} addresses
 * @param {number} port
 */
function withAddresses(sdp, addresses, port) {
  const HIGHEST_PRIORITY = 2130706431;
  const lines = sdp.split("\r\n").filter((line) => line && !/^a=(candidate|end-of-candidates)/.test(line));
  const candidates = addresses.map((address, i) => `a=candidate:${i + 1} 1 UDP ${HIGHEST_PRIORITY - 256 * i} ${address} ${port} typ host`);
  return [...lines.map((line) => line.replace(/^c=.*/, "c=IN IP4 0.0.0.0")), ...candidates, "a=end-of-candidates", ""].join("\r\n");
}

/**
 * @param {object} settings
 * @param {number} settings.port
 * @param {number} settings.maxChannels
 * @param {string} [settings.bindAddress] By default, all of this machine's.
 * @param {string[]} settings.publicAddresses If there are none, a client is told the one that its socket reached.
 * @returns {Promise<Datagrams>}
 */
export async function openDatagrams({ port, maxChannels, bindAddress, publicAddresses }) {
  const { IceUdpMuxListener, PeerConnection, setSctpSettings } = await import("node-datachannel").catch((error) => {
    throw new Refusal(`data channels do not work here: ${error.message}\nWith --no-udp the relay goes without them`);
  });
  setSctpSettings({ recvBufferSize: BUFFER_BYTES, sendBufferSize: BUFFER_BYTES });
  /** @type {InstanceType<typeof IceUdpMuxListener>} Keeps the port open while there are no clients. */
  let holder;
  try {
    holder = bindAddress ? new IceUdpMuxListener(port, bindAddress) : new IceUdpMuxListener(port);
  } catch {
    throw new Refusal(`UDP port ${port} cannot be opened; choose another --udp-port, or --no-udp`);
  }
  const settings = {
    iceServers: [],
    enableIceUdpMux: true,
    portRangeBegin: port,
    portRangeEnd: port,
    maxMessageSize: MAX_DATAGRAM_BYTES,
    disableAutoNegotiation: true,
    ...(bindAddress && { bindAddress }),
  };

  const connections = new Set();

  /** @type {Datagrams["answer"]} */
  function answer(offer, reachedAt, { onAnswer, onDatagram, onMisuse }) {
    const restated = restateOffer(offer);
    if (!restated || connections.size >= maxChannels) return undefined;
    const connection = new PeerConnection("", settings);
    const channel = connection.createDataChannel("", { negotiated: true, id: 0, unordered: true, maxRetransmits: 0 });
    connections.add(connection);
    const close = () => {
      connections.delete(connection);
      channel.close();
      connection.close();
    };
    channel.onMessage((message) => (typeof message === "string" ? onMisuse("a datagram was text") : onDatagram(new Uint8Array(message))));
    connection.onDataChannel((another) => {
      another.close();
      onMisuse("a connection may have one data channel");
    });
    try {
      connection.setRemoteDescription(restated, "offer");
      connection.setLocalDescription("answer");
      const addresses = publicAddresses.length > 0 ? publicAddresses : [reachedAt];
      onAnswer(withAddresses(connection.localDescription()?.sdp ?? "", addresses, holder.port()));
    } catch {
      return void close();
    }
    /** @param {Uint8Array} bytes */
    function send(bytes) {
      try {
        // A datagram that would have to wait is stale by the time that it leaves.
        if (channel.isOpen() && channel.bufferedAmount() === 0) channel.sendMessageBinary(bytes);
      } catch {
        // The library's own thread has just closed the channel.
      }
    }
    return { send, close };
  }
  return { answer };
}
