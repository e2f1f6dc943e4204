// What the renderer draws, natively and in Chromium, against values worked out by hand from
// tests/fixtures/studio.c.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { repository, runNative, temporaryFile, useBrowser } from "./harness.mjs";
import { assertColor, describePicture, platformsOf, QUALITIES, SIZE, TICKS } from "./pictures.mjs";

const browser = useBrowser();
const platforms = platformsOf(browser);

/** The mean difference between two pictures' channels, out of 255. */
function difference(first, second) {
  let sum = 0;
  for (let i = 0; i < first.length; i++) sum += Math.abs(first[i] - second[i]);
  return sum / (first.length * 0.75);
}

function mirrored(data) {
  const result = Buffer.alloc(data.length);
  for (let pixel = 0; pixel < data.length / 4; pixel++) {
    const opposite = pixel + SIZE.width - 1 - 2 * (pixel % SIZE.width);
    data.copy(result, 4 * opposite, 4 * pixel, 4 * pixel + 4);
  }
  return result;
}

for (const [where, draw] of Object.entries(platforms)) {
  /** A scene of the studio at both qualities, which must agree on the hash and have no errors. */
  const drawBoth = async (t, scene) => {
    const low = await draw(t, "studio", scene, "low");
    const high = await draw(t, "studio", scene, "high");
    assert.equal(low.hash, high.hash);
    assert.equal(low.messages + high.messages, "");
    return { low, high };
  };

  test(`${where}, shadows fall where they should, and cut-outs let light through`, async (t) => {
    for (const { at } of Object.values(await drawBoth(t, "shadow"))) {
      // The sun moves each shadow 4 m right and 2 m down, so the square's is 2 m wide about (1, 0).
      const isShaded = (right, up) => at(right, up)[1] < 120;
      for (const [right, up] of [[1, 0], [0, 1], [-1, 0], [0, -1]]) {
        assert.ok(isShaded(1 + 0.87 * right, 0.87 * up));
        assert.ok(!isShaded(1 + 1.13 * right, 1.13 * up));
      }
      assert.ok(isShaded(-3.75, -3));
      assert.ok(!isShaded(-2.25, -3));
    }
  });

  test(`${where}, creases darken at high quality alone`, async (t) => {
    const { low, high } = await drawBoth(t, "crease");
    assertColor(low.at(0, -0.1), low.at(0, -4));
    assertColor(high.at(0, -4), low.at(0, -4));
    assert.ok(high.at(0, -0.1)[1] < high.at(0, -4)[1] - 15, `${high.at(0, -0.1)}`);
  });

  test(`${where}, halos spread at high quality alone, and only from what glows`, async (t) => {
    const { low, high } = await drawBoth(t, "halo");
    assertColor(low.at(-3, 0), [0, 0, 0]);
    const [near, far] = [high.at(-3, 0), high.at(-2, 0)];
    assert.ok(near[0] > 40 && near[0] > 2 * near[1] && far[0] < near[0], `${near} and ${far}`);
    assertColor(high.at(7, 0), [0, 0, 0], 6);
  });

  test(`${where}, sixteen lamps all shine`, async (t) => {
    const { at } = await draw(t, "studio", "lamps", "low");
    for (let i = 0; i < 16; i++) {
      const [right, up] = [(i % 4) * 4 - 6, 3.75 - Math.floor(i / 4) * 2.5];
      assert.ok(at(right, up)[1] > 150, `lamp ${i}`);
      assert.equal(at(right + 0.5, up)[1] > 40, i % 2 === 0, "only a point light reaches aside");
    }
  });

  test(`${where}, mirrored meshes, models and nodes show their outsides`, async (t) => {
    const { data, at } = await draw(t, "studio", "mirror", "low");
    assert.ok(difference(data, mirrored(data)) < 0.5, `${difference(data, mirrored(data))}`);
    assert.ok(at(-2.5, 2)[1] > 150, "the mirrored triangle is lit");
    assert.ok(at(-6, -0.3)[0] > 150, "the mirrored robot is lit");
  });

  test(`${where}, a white tint covers a model's own colours`, async (t) => {
    const { at } = await draw(t, "studio", "flash", "low");
    assert.ok(at(-4, 0)[0] > at(-4, 0)[2] + 80, "the plain robot is orange");
    assert.ok(at(4, 0)[2] > 180 && Math.abs(at(4, 0)[0] - at(4, 0)[2]) < 20, `${at(4, 0)} is white`);
  });

  test(`${where}, each kind of material shows its own colour`, async (t) => {
    const pictures = await drawBoth(t, "cards");
    for (const quality of QUALITIES) {
      const { at } = pictures[quality];
      const near = (right, up, color) => assertColor(at(right, up), color, quality === "low" ? 3 : 24);
      near(-7, 3, [0x40, 0x80, 0xff]);
      near(-4.5, 3.5, [255, 0, 0]);
      near(-4.5, 2.5, [0, 255, 0]);
      near(-3.5, 3.5, [0, 0, 0]);
      // Tiny checks average to half the light, which takes mipmaps made in linear light.
      assertColor(at(-1, 3), [188, 188, 188], 6);
      near(1.5, 3, [0, 255, 0]);
      near(2.5, 3, [137, 0, 0]);
      assert.ok(at(5, 3.5)[1] > at(5, 2.5)[1] + 60, "the slope that faces the sun is brighter");
      near(-7, 0, [128, 0, 64]);

      near(3, -3.2, [0, 255, 255]);
      near(3, -3.4, [0, 0, 0]);
      near(5, -3, [255, 0, 0]);
      assert.ok(at(-4, -3)[1] > 230 && at(-4, -3)[2] < 60, "the particles are yellow");
    }
  });

  test(`${where}, bad assets are named, with a shader's line, and show as checks`, async (t) => {
    const { at, messages } = await draw(t, "studio", "broken", "low");
    assert.match(messages, /JN_ERR_BAD_ASSET: slip\.glsl:4: .*colour/);
    assert.match(messages, /absent\.png: there is no such file/);
    assert.match(messages, /absent\.glb: there is no such file/);
    for (const middle of [-4, 0, 4]) {
      const colors = [0.13, 0.38, 0.63].map((offset) => at(middle + offset, 0.13));
      assert.ok(colors.some(([r, g, b]) => r > 200 && g < 90 && b > 200), `${colors}`);
      assert.ok(colors.some(([r]) => r < 100), `${colors}`);
    }
  });

  test(`${where}, a whole scene matches its reference image`, async (t) => {
    // Each rasteriser has its own, since they filter slanting textures differently.
    const file = path.join(repository, `tests/browser/materials${where === "natively" ? "" : "-chromium"}.png`);
    const picture = await draw(t, "materials", "main", "high");
    if (process.env.JOUNCE_NEW_REFERENCE) writeFileSync(file, picture.png);
    const reference = PNG.sync.read(readFileSync(file)).data;
    const tolerance = 1;
    assert.ok(difference(picture.data, reference) < tolerance, `${difference(picture.data, reference)}`);
    const plainer = await draw(t, "materials", "main", "low");
    assert.ok(difference(plainer.data, reference) > tolerance, "the comparison can fail");
  });
}

test("a frame uploads what has changed, and looks as if it had uploaded everything", async (t) => {
  const prepare = () => {
    const gl = WebGL2RenderingContext.prototype;
    for (const name of ["bufferData", "bufferSubData"]) {
      const upload = gl[name];
      gl[name] = function (...parameters) {
        window.uploaded += parameters[4] ?? 0;
        upload.apply(this, parameters);
      };
    }
  };
  const page = await browser.play(t, "studio", { query: { scene: "mosaic" }, viewport: SIZE, prepare });
  const { address, uploads } = await page.evaluate((ticks) => {
    const sizes = Array.from({ length: ticks }, () => {
      window.uploaded = 0;
      __jounce.advance(1 / 60);
      return window.uploaded;
    });
    return { address: document.querySelector("canvas").toDataURL(), uploads: sizes };
  }, TICKS);
  // All 1,600 tiles take 160 kB.
  assert.ok(Math.max(...uploads.slice(3)) < 30_000, `${uploads}`);
  assert.ok(uploads[4] > 10_000 && uploads[8] < 2000, `${uploads}`);

  const { at } = describePicture(Buffer.from(address.split(",")[1], "base64"), {}, "");
  for (const up of [-3, 0, 3]) {
    assert.ok(at(7, up)[0] > 200 && at(7, up)[1] < 90, `${at(7, up)} is where the red tile went`);
    assert.ok(at(-3, up)[0] < 60, `${at(-3, up)} is where it was`);
    assert.ok(at(-2, up)[1] > 200);
  }
});

test("a model's points grow with the picture, on desktop GL too", (t) => {
  const file = temporaryFile(t, "speck.png");
  const brightPixels = () => {
    runNative("studio", "--scene", "speck", "--ticks", TICKS, "--size", "64x960", "--screenshot", file);
    return PNG.sync.read(readFileSync(file)).data.filter((part, i) => i % 4 === 0 && part > 128).length;
  };
  assert.equal(brightPixels(), 16);
  // With this, Mesa refuses OpenGL ES 3.
  process.env.MESA_GLES_VERSION_OVERRIDE = "2.0";
  t.after(() => delete process.env.MESA_GLES_VERSION_OVERRIDE);
  assert.equal(brightPixels(), 16);
});

test("a shipped page downloads an asset when it is wanted, and survives a bad download", async (t) => {
  const prepare = () => {
    const fetchForReal = window.fetch;
    const allowed = new Promise((resolve) => (window.allow = resolve));
    window.asked = [];
    window.complaints = [];
    console.error = (message) => window.complaints.push(message);
    const setRealTimeout = window.setTimeout;
    window.setTimeout = (callback, ms) => setRealTimeout(callback, ms <= 2000 ? 0 : ms); // Retries come at once.
    window.fetch = async (address, options) => {
      if (!String(address).startsWith("assets/")) return fetchForReal(address, options);
      window.asked.push(address.split("?")[0]);
      await allowed;
      return new Response("half", { status: address.includes(".glb") ? 503 : 200 });
    };
  };
  const page = await browser.open(t, "web/studio/index.html?scene=mirror", { prepare });
  await page.waitForSelector("body[data-state=running]");
  await page.waitForFunction(() => window.asked.length === 2);
  assert.deepEqual((await page.evaluate(() => window.asked)).sort(), ["assets/robot.glb", "assets/wings.gltf"]);
  await page.evaluate(() => window.allow());
  await page.waitForFunction(() => window.complaints.length === 2);
  const messages = await page.evaluate(() => window.complaints.join("\n"));
  assert.match(messages, /robot\.glb: it could not be downloaded: HTTP 503/);
  assert.match(messages, /wings\.gltf: it could not be downloaded: it is damaged/);
});
