// A room's code in the page's address, and the ticket that lets a reloaded tab take back its seat.

const jnSeat = { code: "", ticket: "" };

/**
 * A duplicated tab gets a copy of sessionStorage. So the ticket is there only from the moment that
 * the page is left until it is back.
 */
function jnKeepSeatOverReloads() {
  const key = `jounce/seat${window.location.pathname}`;
  /** @param {() => void} use */
  const unlessBlocked = (use) => {
    try {
      use();
    } catch {
      // A reloaded tab then joins as a new player.
    }
  };
  unlessBlocked(() => {
    const [code, ticket] = (sessionStorage.getItem(key) ?? " ").split(" ");
    sessionStorage.removeItem(key);
    Object.assign(jnSeat, { code, ticket });
  });
  window.addEventListener("pagehide", () => {
    if (jnSeat.ticket) unlessBlocked(() => sessionStorage.setItem(key, `${jnSeat.code} ${jnSeat.ticket}`));
  });
  window.addEventListener("pageshow", () => unlessBlocked(() => sessionStorage.removeItem(key)));
}

/** @param {string} code "" for none. */
function jnAddressOfRoom(code) {
  const address = new URL(window.location.href);
  if (code) address.searchParams.set("room", code);
  else address.searchParams.delete("room");
  return address;
}

/**
 * @param {number} _context
 * @param {number} code
 * @param {number} ticket
 */
function jnRememberRoom(_context, code, ticket) {
  Object.assign(jnSeat, { code: UTF8ToString(code), ticket: UTF8ToString(ticket) });
  try {
    history.replaceState(history.state, "", jnAddressOfRoom(jnSeat.code));
  } catch {
    // A sandboxed frame may not change its address.
  }
}

/**
 * @param {number} _context
 * @param {number} codeText
 */
function jnCopyInvitation(_context, codeText) {
  const code = UTF8ToString(codeText);
  const address = jnAddressOfRoom(code);
  // These are this player's own choices, which a friend must not inherit.
  for (const flag of ["players", "name", "spectate", "record", "quality"]) address.searchParams.delete(flag);
  const invitation = /^https?:$/.test(address.protocol) ? address.href : code;
  // Only a secure page has `navigator.clipboard`, and a frame may be refused it.
  const copyAsOfOld = () => {
    /** @param {ClipboardEvent} event */
    const fill = (event) => {
      event.clipboardData?.setData("text/plain", invitation);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    document.execCommand("copy");
    document.removeEventListener("copy", fill);
  };
  if (navigator.clipboard) navigator.clipboard.writeText(invitation).catch(copyAsOfOld);
  else copyAsOfOld();
}

addToLibrary({
  $jnKeepSeatOverReloads: jnKeepSeatOverReloads,
  $jnSeat__deps: ["$jnKeepSeatOverReloads"],
  $jnSeat__postset: "jnKeepSeatOverReloads();",
  $jnSeat: jnSeat,
  $jnAddressOfRoom: jnAddressOfRoom,

  jn_web_remember_room__deps: ["$jnSeat", "$jnAddressOfRoom", "$UTF8ToString"],
  jn_web_remember_room: jnRememberRoom,

  jn_web_recall_ticket__deps: ["$jnSeat", "$UTF8ToString", "$stringToUTF8"],
  /** @type {(code: number, text: number, size: number) => void} */
  jn_web_recall_ticket: (code, text, size) => stringToUTF8(UTF8ToString(code) === jnSeat.code ? jnSeat.ticket : "", text, size),

  jn_web_copy_invitation__deps: ["$jnAddressOfRoom", "$UTF8ToString"],
  jn_web_copy_invitation: jnCopyInvitation,
});
