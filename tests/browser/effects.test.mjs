// Views and effects, natively and in Chromium, against values worked out by hand from
// tests/fixtures/stagecraft.c.
import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "./harness.mjs";
import { assertColor, platformsOf, QUALITIES } from "./pictures.mjs";

const platforms = platformsOf(useBrowser());
const [RED, GREEN, BLUE, BLACK] = [[255, 0, 0], [0, 255, 0], [0, 0, 255], [0, 0, 0]];
const grey = (value) => [value, value, value];

/** Which channels are clearly lit, such as "rg". */
const hue = (color) => [..."rgb"].filter((_, i) => color[i] > 110).join("");

/** The colours along a line to the right. */
const row = (at, from, to, up) => Array.from({ length: (to - from) * 18 }, (_, i) => at(from + i / 18, up));

for (const [where, draw] of Object.entries(platforms)) {
  /** Natively a scene is checked at both qualities, and in the slower browser at the one given. */
  function testScene(title, scene, browserQuality, check) {
    test(`${where}, ${title}`, async (t) => {
      for (const quality of where === "natively" ? QUALITIES : [browserQuality]) {
        const { at, messages } = await draw(t, "stagecraft", scene, quality);
        assert.equal(messages, "");
        check(at, quality);
      }
    });
  }

  testScene("views show their own layers, on the screen and in textures", "views", "high", (at) => {
    assertColor(at(3, 0), BLUE);
    assertColor(at(6.67, 0), GREEN);
    assertColor(at(6.67, -3), BLACK);
    assertColor(at(0, 3.5), RED);
    // On a mesh, on a cut-out and on the HUD.
    for (const [right, up] of [[-4, 0], [0, 0], [-8, -4]]) {
      assertColor(at(right, up + 0.5), grey(128));
      assertColor(at(right, up - 0.5), right === -4 ? BLACK : BLUE);
    }
  });

  testScene("transparent things have no fringe, and sort together", "transparency", "high", (at, quality) => {
    for (const color of row(at, -8.5, 8.5, 3)) assertColor(color, grey(192), 5);
    assertColor(at(-4, -3.5), grey(26), 4);
    assert.ok(at(-7, -3.5)[0] > 230, "a puff before the pane is not dimmed by it");
    assertColor(at(0, 0), BLUE, 8);
    assert.ok([-1, -0.75, -0.5, -0.25, 0].some((up) => hue(at(4, up)) === "rg"), "the dash is yellow");
    assert.ok(at(-4, 0)[0] > 200);
    assert.equal(at(-7, 0)[0] < 60, quality === "high", "a puff fades where it meets a wall");
  });

  testScene("decals wrap, follow and fade, with trails and outlines", "marks", "low", (at) => {
    const quarters = [at(-5.5, 0.5), at(-4.5, 0.5), at(-5.5, -0.5), at(-4.5, -0.5)];
    assert.deepEqual(quarters.map(hue), ["r", "g", "b", "rgb"]);
    assert.equal(hue(at(-6.5, 1.5)), "r");
    assert.equal(hue(at(-3.5, 1.5)), "rgb");
    assert.equal(hue(at(0, 3)), "rgb");
    assert.deepEqual([at(0, 0), at(4, 0), at(4.8, 0.8)].map(hue), ["rgb", "r", "rgb"]);

    assertColor(at(5.11, 0), GREEN, 12);
    assert.equal(hue(at(5.4, 0)), "rgb");
    // The tick with no call leaves a gap from 2.5 to 3.5.
    assert.deepEqual([at(1.5, -3), at(3, -3), at(5, -3), at(5, -3.7)].map(hue), ["b", "rgb", "b", "rgb"]);
  });

  for (const scene of ["near_shadows", "far_shadows"]) {
    testScene(`${scene} are sharp, however high their casters`, scene, "low", (at) => {
      for (const middle of [0, -5, 5]) {
        for (const [right, up] of [[1, 0], [0, 1], [-1, 0], [0, -1]]) {
          assert.ok(at(middle + 0.8 * right, 0.8 * up)[1] < 120, `within the shadow at ${middle}`);
          assert.ok(at(middle + 1.2 * right, 1.2 * up)[1] > 180, `beside the shadow at ${middle}`);
        }
      }
    });
  }

  testScene("four spots cast shadows, if they are asked to", "spots", "low", (at) => {
    for (let i = 0; i < 5; i++) {
      assert.ok(at(3.4 * (i - 2), -0.8)[1] > 180, `spot ${i} shines`);
      assert.equal(at(3.4 * (i - 2), 0.8)[1] < 30, i !== 2, `spot ${i}'s shadow`);
    }
  });

  testScene("an HDR panorama is seen, reflected and lights", "panorama", "high", (at) => {
    // An eighth of 4 and of a quarter, in sRGB.
    const [right, left] = [[188, 0, 0], [0, 49, 0]];
    assertColor(at(8, 3), right, 4);
    assertColor(at(-8, 3), left, 4);
    assertColor(at(-4 + 1.2, 0), right, 10);
    assertColor(at(-4 - 1.2, 0), left, 10);
    assert.ok(at(4 + 1.5, 0)[0] > at(4 - 1.5, 0)[0] + 50, "the side towards the red is brighter");
  });

  testScene("a look exposes, drains colour and darkens corners", "exposed", "low", (at) => {
    assertColor(at(1, 0), grey(160), 6);
    assertColor(at(-2, 0), grey(54));
    assertColor(at(8.7, 4.9), BLACK, 12);
  });

  testScene("a game's effect comes before the look-up table", "graded", "high", (at) => {
    assertColor(at(2, 0), [0, 255, 255]);
    assertColor(at(-2, 0), grey(255 - 84), 6);
    assertColor(at(0, -4.5), BLACK);
  });

  test(`${where}, a mistake in a vertex function or an effect is named, and the rest is drawn`, async (t) => {
    const vertex = await draw(t, "stagecraft", "bad_vertex", "low");
    assert.match(vertex.messages, /JN_ERR_BAD_ASSET: stumble\.glsl:2: .*place/);
    assert.ok([0.13, 0.38].some((offset) => hue(vertex.at(2 + offset, 0.13)) === "rb"));
    const effect = await draw(t, "stagecraft", "bad_effect", "low");
    assert.match(effect.messages, /blank\.glsl: it must define void effect\(inout Pixel p\)/);
    assertColor(effect.at(2, 0), [0, 0, 84], 6);
  });
}
