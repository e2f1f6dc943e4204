// Holds back the game's animation frames. Unlike a pause, that also stops the drawing, which on a
// slow device would take the processor from the compiler and from the next build.

export function takeOverFrames() {
  const requestFrame = window.requestAnimationFrame.bind(window);
  /** @type {FrameRequestCallback[]} */
  const waiting = [];
  let isHeld = false;

  window.requestAnimationFrame = (callback) =>
    requestFrame((time) => (isHeld ? waiting.push(callback) : callback(time)));

  return {
    hold() {
      isHeld = true;
    },

    release() {
      isHeld = false;
      for (const callback of waiting.splice(0)) window.requestAnimationFrame(callback);
    },
  };
}
