// Times pages in Chromium: the main thread's work in a frame, the wait for the first, and whole frames.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { chromium } from "playwright-core";
import { openForWholeFrames } from "./whole-frames.mjs";

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm" };

/**
 * Runs in the page. Every frame is told that a sixtieth of a second has passed, so that each runs
 * exactly one tick however long the software rasteriser takes.
 */
function paceFrames() {
  const request = requestAnimationFrame;
  const counts = { frames: 0, firstFrameMs: 0 };
  Object.assign(window, { counts });
  window.requestAnimationFrame = (callback) =>
    request(() => {
      callback((++counts.frames * 1000) / 60);
      if (counts.frames === 1) counts.firstFrameMs = performance.now();
      if (counts.frames % 60 === 0) window.dispatchEvent(new Event("second"));
    });
}

/** @param {string} root Served on loopback. */
export async function openBrowser(root) {
  const server = createServer(async (request, response) => {
    const file = path.join(root, new URL(request.url ?? "", "http://127.0.0.1").pathname);
    const body = await readFile(file).catch(() => null);
    response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[path.extname(file)] ?? "text/plain" });
    response.end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(null)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
  });

  /** @type {(address: string, warmSeconds: number, timedSeconds: number) => Promise<{frameMs: number, firstFrameMs: number}>} */
  async function time(address, warmSeconds, timedSeconds) {
    const context = await browser.newContext({ viewport: { width: 64, height: 64 } });
    const page = await context.newPage();
    const session = await context.newCDPSession(page);
    await session.send("Performance.enable");
    await page.addInitScript(paceFrames);
    await page.goto(`http://127.0.0.1:${port}/${address}`, { waitUntil: "commit" });

    /** @param {number} seconds Of the game's time. */
    const readAfter = async (seconds) => {
      const counts = await page.evaluate(async (count) => {
        for (let i = 0; i < count; i++) await new Promise((resolve) => addEventListener("second", resolve, { once: true }));
        return /** @type {{frames: number, firstFrameMs: number}} */ (Reflect.get(window, "counts"));
      }, seconds);
      const { metrics } = await session.send("Performance.getMetrics");
      return { ...counts, thread: metrics.find(({ name }) => name === "ThreadTime")?.value ?? NaN };
    };
    const start = await readAfter(warmSeconds);
    const end = await readAfter(timedSeconds);
    await context.close();
    return { frameMs: (1000 * (end.thread - start.thread)) / (end.frames - start.frames), firstFrameMs: start.firstFrameMs };
  }

  /** As `openForWholeFrames`. The page lasts as long as the browser. @param {string} address */
  async function openWholeFrames(address) {
    return openForWholeFrames(await browser.newPage(), `http://127.0.0.1:${port}/${address}`);
  }

  async function close() {
    await browser.close();
    server.close();
  }
  return { time, openWholeFrames, close };
}
