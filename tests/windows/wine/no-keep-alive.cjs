// Wine 8 lacks the socket option TCP_KEEPALIVE, and Node fails every connection that asks for it.
require("node:net").Socket.prototype.setKeepAlive = function () {
  return this;
};
