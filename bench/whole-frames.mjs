// Times whole frames in Chromium, one at a time, up to the rasteriser's last pixel.

const SIZE = { width: 1280, height: 720 };
/** Pages load, compile their shaders and fill with smoke at this size, where frames are cheap. */
const WARMING = { size: { width: 128, height: 72 }, frames: 30 };
/** A frame with fewer triangles is a loading screen. */
const FEWEST_TRIANGLES = 1000;
const MOST_LOADING_FRAMES = 600;

/** @typedef {{ms: number, triangles: number, width: number, height: number}} Frame */

/**
 * Runs in the page, and gives it a frame only when `drawFrame` is called. Every frame is told that
 * a sixtieth of a second has passed, so that it runs one tick and no engine lowers its quality.
 */
function takeOverFrames() {
  const request = requestAnimationFrame;
  /** @type {FrameRequestCallback[]} */
  const waiting = [];
  window.requestAnimationFrame = (callback) => waiting.push(callback);

  /** @type {WebGL2RenderingContext | undefined} */
  let gl;
  let triangles = 0;
  /** Which arguments of each call are its counts of vertices and of instances. */
  const draws = { drawArrays: [2], drawElements: [1], drawArraysInstanced: [2, 3], drawElementsInstanced: [1, 4] };
  for (const [name, counts] of Object.entries(draws)) {
    const draw = Reflect.get(WebGL2RenderingContext.prototype, name);
    /** @type {(this: WebGL2RenderingContext, ...values: number[]) => void} */
    const countAndDraw = function (...values) {
      gl = this;
      if (values[0] === gl.TRIANGLES) triangles += counts.reduce((product, index) => product * values[index], 1) / 3;
      draw.apply(gl, values);
    };
    Reflect.set(WebGL2RenderingContext.prototype, name, countAndDraw);
  }

  /** Reading a pixel of the canvas waits for all that was drawn. */
  function waitForRasteriser() {
    if (!gl) return;
    const bound = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, bound);
  }

  let frames = 0;
  /** @returns {Promise<Frame>} */
  async function drawFrame() {
    await new Promise(request);
    triangles = 0;
    frames++;
    const start = performance.now();
    for (const callback of waiting.splice(0)) callback((frames * 1000) / 60);
    waitForRasteriser();
    const ms = performance.now() - start;
    // The browser composites this frame before another page's is timed.
    await new Promise(request);
    await new Promise(request);
    return { ms, triangles, width: gl?.drawingBufferWidth ?? 0, height: gl?.drawingBufferHeight ?? 0 };
  }
  Object.assign(window, { drawFrame });
}

/**
 * Opens a page and warms it up. Returns what times its next frame; or null if the page is Jounce's,
 * and has no such scene.
 * @param {import("playwright-core").Page} page
 * @param {string} address
 */
export async function openForWholeFrames(page, address) {
  /** @type {() => Promise<Frame>} */
  const drawFrame = () => page.evaluate(() => Reflect.get(window, "drawFrame")());
  /** @type {string | undefined} */
  let uncaught;
  page.on("pageerror", (error) => (uncaught ??= error.message));
  await page.setViewportSize(WARMING.size);
  await page.addInitScript(takeOverFrames);
  await page.goto(address);
  for (let frames = 0; (await drawFrame()).triangles < FEWEST_TRIANGLES; frames++) {
    const failure = uncaught ?? await page.evaluate(() => document.querySelector("[data-state=failed] #error-text")?.textContent);
    if (failure?.includes("there is no scene")) return null;
    if (failure || frames === MOST_LOADING_FRAMES) throw new Error(`${address}: ${failure ?? "it draws no scene"}`);
  }
  for (let frame = 0; frame < WARMING.frames; frame++) await drawFrame();
  await page.setViewportSize(SIZE);
  // The first may come before the page has heard of its size, and the second allocates its targets.
  await drawFrame();
  await drawFrame();

  return async () => {
    const frame = await drawFrame();
    if (frame.width === SIZE.width && frame.height === SIZE.height) return frame;
    throw new Error(`${address} drew ${frame.width}x${frame.height} pixels`);
  };
}
