// What the renderer does on devices that are large, slow or faulty, which mocks of WebGL stand for.
import assert from "node:assert/strict";
import { test } from "node:test";
import { frames, useBrowser } from "./harness.mjs";
import { assertColor, describePicture, SIZE } from "./pictures.mjs";

const browser = useBrowser();
const stats = (page) => page.evaluate(() => __jounce.stats());

/** Runs in the page. `fault` names what the driver refuses. */
function mockDriver(fault) {
  window.complaints = [];
  console.error = (message) => window.complaints.push(message);
  const gl = WebGL2RenderingContext.prototype;
  const { renderbufferStorageMultisample, shaderSource } = gl;
  gl.renderbufferStorageMultisample = function (target, samples, format, width, height) {
    const isRefused = (fault === "samples" && samples > 0) || (fault === "size" && width > 200);
    renderbufferStorageMultisample.call(this, target, samples, format, isRefused ? 0 : width, height);
  };
  gl.shaderSource = function (shader, source) {
    const isRefused = fault === "shader" && /HIGH_QUALITY = true[^]*read_surface/.test(source);
    shaderSource.call(this, shader, isRefused ? `${source} too long` : source);
  };
}

const fallbacks = [
  ["samples", /refused a framebuffer, so the picture is at low quality/, SIZE.width],
  ["shader", /refused a shader, so the picture is at low quality: .*too/, SIZE.width],
  ["size", /refused a framebuffer, so the picture has fewer pixels/, SIZE.width / 2],
];
for (const [fault, message, width] of fallbacks) {
  test(`when the driver refuses the ${fault}, the picture is drawn with less, and says so once`, async (t) => {
    const prepare = `(${mockDriver})(${JSON.stringify(fault)})`;
    const query = { scene: "views", quality: "high" };
    const page = await browser.play(t, "stagecraft", { query, viewport: SIZE, prepare });
    await frames(page, 3);
    const address = await page.evaluate(() => {
      __jounce.advance(0.1);
      return document.querySelector("canvas").toDataURL();
    });
    const { at } = describePicture(Buffer.from(address.split(",")[1], "base64"), {});
    assertColor(at(3, 0), [0, 0, 255]);
    assertColor(at(0, 3.5), [255, 0, 0]);
    const { quality, world_width } = await stats(page);
    assert.deepEqual({ quality, world_width }, { quality: "low", world_width: width });
    const complaints = await page.evaluate(() => window.complaints);
    assert.equal(complaints.length, 1, complaints.join("\n"));
    assert.match(complaints[0], message);
  });
}

/**
 * Runs in the page: a person's browser, whose shaders are done only while `driver.isDone`, and whose
 * frames take `driver.frameMs` on a clock of its own.
 */
function mockPerson() {
  Object.defineProperty(navigator, "webdriver", { value: false });
  const driver = (window.driver = { isDone: false, frameMs: 1000 / 60, waits: 0, provoking: 0 });
  const COMPLETION_STATUS = 0x91b1;
  const gl = WebGL2RenderingContext.prototype;
  const { getExtension, getSupportedExtensions, getProgramParameter } = gl;
  const finished = new WeakSet();
  gl.getSupportedExtensions = function () {
    return [...getSupportedExtensions.call(this), "KHR_parallel_shader_compile"];
  };
  gl.getExtension = function (name) {
    if (name !== "WEBGL_provoking_vertex") return getExtension.call(this, name);
    return { FIRST_VERTEX_CONVENTION_WEBGL: 0x8e4d, provokingVertexWEBGL: (mode) => (driver.provoking = mode) };
  };
  gl.getProgramParameter = function (program, name) {
    if (name === COMPLETION_STATUS && driver.isDone) finished.add(program);
    if (name === COMPLETION_STATUS) return driver.isDone;
    if (name === this.LINK_STATUS && !finished.has(program)) driver.waits++;
    return getProgramParameter.call(this, program, name);
  };
  // Each real frame is one of the mock's, whatever it really took.
  const request = window.requestAnimationFrame.bind(window);
  let [real, mock] = [0, 0];
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      if (time !== real) mock += driver.frameMs;
      real = time;
      callback(mock);
    });
}

const playAsPerson = (t, game) =>
  browser.play(t, game, { query: { paused: 0 }, viewport: { width: 200, height: 100 }, prepare: mockPerson });
const tick = (page) => page.evaluate(() => __jounce.state().tick);

test("shaders compile behind the loading screen, and no later material stalls a frame", async (t) => {
  const page = await playAsPerson(t, "stagecraft");
  await frames(page, 5);
  assert.equal(await tick(page), 0);
  assert.ok((await stats(page)).shaders_compiling >= 3);
  assert.equal(await page.evaluate(() => window.driver.provoking), 0x8e4d);
  await page.evaluate(() => (window.driver.isDone = true));
  await frames(page, 5);
  assert.ok((await tick(page)) > 0);

  // The paint is new to the renderer, and comes after the loading screen.
  const marks = await playAsPerson(t, "marks");
  await marks.evaluate(async () => {
    window.driver.isDone = true;
    while (__jounce.state().tick === 0) await new Promise(requestAnimationFrame);
    Object.assign(window.driver, { isDone: false, waits: 0, frameMs: 80 });
  });
  await marks.waitForFunction(() => __jounce.stats().shaders_compiling > 0);
  const before = await tick(marks);
  await frames(marks, 3);
  assert.ok((await tick(marks)) > before);
  assert.equal(await marks.evaluate(() => window.driver.waits), 0);
});

test("slow frames get fewer pixels", async (t) => {
  const page = await playAsPerson(t, "stagecraft");
  await page.evaluate(() => Object.assign(window.driver, { isDone: true }));
  await frames(page, 5);
  assert.equal((await stats(page)).world_width, 200);
  await page.evaluate(() => Object.assign(window.driver, { frameMs: 200 }));
  await page.waitForFunction(() => __jounce.stats().world_width < 200);
});

test("high quality has a cap on its pixels", async (t) => {
  const prepare = () => {
    // Nothing need be drawn, or even allocated, to learn the size.
    const gl = WebGL2RenderingContext.prototype;
    const { renderbufferStorageMultisample } = gl;
    gl.renderbufferStorageMultisample = function (target, samples, ...rest) {
      window.samples = samples;
      renderbufferStorageMultisample.call(this, target, 0, ...rest);
    };
    for (const name of ["drawArrays", "drawArraysInstanced", "drawElementsInstanced", "blitFramebuffer", "clear"]) {
      gl[name] = () => {};
    }
  };
  const viewport = { width: 2880, height: 1800 };
  const page = await browser.play(t, "stagecraft", { query: { quality: "high" }, viewport, prepare });
  await frames(page);
  const { width, world_width, world_height } = await stats(page);
  assert.equal(width, 2880);
  assert.ok(world_width * world_height <= 2560 * 1440 && world_width > 2400, `${world_width} x ${world_height}`);
  assert.equal(await page.evaluate(() => window.samples), 2);
});
