// command/convert/, alone and as CMake and `jounce inspect` use it. $JOUNCE_MODELS and $CMAKE name those programs.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import jpeg from "jpeg-js";
import { PNG } from "pngjs";
import { digestAll } from "../../command/build/bytes.mjs";
import { withConvertedAssets } from "../../command/convert/assets.mjs";
import { BuildError } from "../../command/errors.mjs";
import { readTree, writeTree } from "../../command/files.mjs";
import { fromGlb, INDICES, picture, POSITIONS, SIDE, toGlb, UVS } from "./support.mjs";

const inRepository = (name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));
const assets = inRepository("tests/formats/assets");
const fixtures = readTree(assets);
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "jounce formats "));
const newFolder = () => fs.mkdtempSync(path.join(scratch, "case "));
after(() => fs.rmSync(scratch, { recursive: true }));

/** As the npm package builds a game that has these assets. */
async function convert(files, build = newFolder()) {
  const game = { assetFolder: "assets", files: new Map([...files].map(([name, bytes]) => [`assets/${name}`, bytes])) };
  const result = await withConvertedAssets({ ...game, assets: [...game.files.keys()] }, build);
  return new Map([...result.files].map(([name, bytes]) => [name.slice("assets/".length), Buffer.from(bytes)]));
}
const converted = await convert(fixtures);

function edited(name, edit) {
  const bytes = Buffer.from(fixtures.get(name));
  return edit(bytes) ?? bytes;
}

function editedModel(name, edit) {
  const { json, data } = name.endsWith(".glb") ? fromGlb(fixtures.get(name)) : { json: JSON.parse(fixtures.get(name)) };
  edit(json);
  return data ? toGlb(json, data) : Buffer.from(JSON.stringify(json));
}

function assertPicture(png, alpha, tolerance) {
  const [actual, expected] = [PNG.sync.read(png), picture(alpha)];
  assert.deepEqual([actual.width, actual.height], [SIDE, SIDE]);
  for (const [x, y] of [[4, 4], [27, 4], [4, 27], [27, 27]]) {
    const [a, b] = [actual.data, expected].map((pixels) => [...pixels.subarray(4 * (y * SIDE + x)).subarray(0, 4)]);
    assert.ok(a.every((part, i) => Math.abs(part - b[i]) <= tolerance), `(${x}, ${y}) is ${a}, not ${b}`);
  }
}

function viewOf({ json, data }, index) {
  const { byteOffset, byteLength } = json.bufferViews[index];
  return data.subarray(byteOffset, byteOffset + byteLength);
}

/** Each corner with the one that follows it in its triangle, which shows the winding. */
function edgesOf(positions, uvs, indices) {
  const corner = (i) => [...positions.subarray(3 * i, 3 * i + 3), ...uvs.subarray(2 * i, 2 * i + 2)].join();
  return Array.from(indices, (index, i) => `${corner(index)} to ${corner(indices[i % 3 === 2 ? i - 2 : i + 1])}`).sort();
}

test("Draco and meshopt give back the triangles that were encoded", () => {
  for (const name of ["draco.gltf", "meshopt.glb"]) {
    const model = fromGlb(converted.get(name));
    const read = (Type, accessor) => new Type(new Uint8Array(viewOf(model, model.json.accessors[accessor].bufferView)).buffer);
    const { attributes, indices } = model.json.meshes[0].primitives[0];
    const edges = edgesOf(read(Float32Array, attributes.POSITION), read(Float32Array, attributes.TEXCOORD_0), read(Uint16Array, indices));
    assert.deepEqual(edges, edgesOf(POSITIONS, UVS, INDICES), name);
  }
});

test("WebP and KTX 2 keep their colours and alpha, in a file, a view or a data URI", async () => {
  assertPicture(converted.get("lossless.webp"), 128, 0);
  for (const name of ["lossy.webp", "etc1s.ktx2"]) assertPicture(converted.get(name), 255, 12);
  for (const name of ["lossy-alpha.webp", "uastc.ktx2"]) assertPicture(converted.get(name), 128, 12);

  const uri = `data:image/webp;base64,${fixtures.get("lossy.webp").toString("base64")}`;
  const inline = await convert([["a.glb", editedModel("webp.glb", (json) => (json.images = [{ uri }]))]]);
  for (const model of [converted.get("ktx2.glb"), inline.get("a.glb")].map(fromGlb)) {
    assertPicture(viewOf(model, model.json.images[model.json.textures[0].source].bufferView), 255, 12);
  }
});

test("a large image becomes a JPEG only if it was lossy, and has no alpha", () => {
  const { width, data } = jpeg.decode(converted.get("large-lossy.webp"));
  const expected = picture(255, width);
  assert.equal(width, 512);
  assert.ok(data.reduce((sum, part, i) => sum + Math.abs(part - expected[i]), 0) / data.length < 3);
  assert.ok(PNG.sync.read(converted.get("large-lossless.webp")).data.equals(expected));
  assert.equal(PNG.sync.read(converted.get("large-lossy-alpha.webp")).data.at(-1), 128);
});

test("the bytes are the same with every Node, since they go into a build's name", async () => {
  const results = [...converted].filter(([name]) => name !== "level.hdr").map(([, bytes]) => bytes);
  assert.equal((await digestAll(results)).slice(0, 16), "bc5035fe35280d26");
});

test("an MP3's tags and a frame that is cut short are passed over", async () => {
  const sound = fixtures.get("mono.mp3");
  const pictureLikeFrames = fixtures.get("stereo.mp3").subarray(0, 8 * 128);
  const parts = [Buffer.from("ID3\x03\0\0\0\0\x08\0"), pictureLikeFrames, sound, sound.subarray(0, 20)];
  assert.deepEqual((await convert([["a.mp3", Buffer.concat(parts)]])).get("a.mp3"), converted.get("mono.mp3"));
});

test("a result is kept until the file, or one that it names, changes", async () => {
  const build = newFolder();
  const files = new Map(["draco.gltf", "draco data.bin"].map((name) => [name, fixtures.get(name)]));
  await convert(files, build);
  const entry = path.join(build, "converted", fs.readdirSync(path.join(build, "converted"))[0]);
  const { ino, size } = fs.statSync(entry);
  await convert(files, build);
  assert.equal(fs.statSync(entry).ino, ino);
  fs.truncateSync(entry, size - 1);
  assert.deepEqual((await convert(files, build)).get("draco.gltf"), converted.get("draco.gltf"));
  await assert.rejects(convert(new Map([...files, ["draco data.bin", Buffer.alloc(1000)]]), build), /Draco: it is damaged/);
  await assert.rejects(convert(new Map([...files, ["draco.gltf", files.get("draco.gltf").subarray(0, -1)]]), build), /it is damaged/);
});

test("a bad or oversized file is refused, by name and cause", async () => {
  const meshopt = (change) => editedModel("meshopt.glb", (json) => Object.assign(json.bufferViews[0].extensions.EXT_meshopt_compression, change));
  const dracoAt = (uri) => editedModel("draco.gltf", (json) => (json.buffers[0].uri = uri));
  const sized = (side) => edited("etc1s.ktx2", (bytes) => void bytes.fill(Buffer.from(Uint32Array.of(side).buffer), 20, 28));
  const manyImages = (json) => (json.images = Array(9).fill({ uri: `data:;base64,${sized(4096).toString("base64")}` }));
  const shortestFrame = Buffer.concat([Buffer.from([0xff, 0xe3, 0x18, 0xc0])], 72);
  const cases = [
    ["a.glb", meshopt({ count: 1e9 }), /bufferViews\[0\]: meshopt: the decoded model is too large/],
    ["a.glb", meshopt({ count: -1 }), /count must be a whole number/],
    ["a.glb", meshopt({ byteStride: 7 }), /do not go together/],
    ["a.glb", meshopt({ byteOffset: 1 }), /meshopt: it is damaged/],
    ["a.glb", meshopt({ byteLength: 1e6 }), /buffers\[0\] is truncated/],
    ["a.glb", meshopt({ buffer: 5 }), /there is no buffers\[5\]/],
    ["a.glb", fixtures.get("meshopt.glb").subarray(0, -9), /the file is truncated/],
    ["a.gltf", editedModel("draco.gltf", (json) => (json.accessors[0].count = 1e9)), /Draco: accessors\[0\] is too large/],
    ["a.gltf", editedModel("draco.gltf", (json) => (json.extras = ",".repeat(5e6))), /4 million tokens/],
    ["a.gltf", dracoAt("gone.bin"), /cannot read "gone.bin"/],
    ["a.gltf", dracoAt("%2e%2e/a.bin"), /leads outside the root folder/],
    ["a.gltf", dracoAt("/a.bin"), /is not a relative path/],
    ["a.glb", editedModel("ktx2.glb", manyImages), /its images have more than \d+ pixels/],
    ["a.webp", edited("lossy.webp", (bytes) => void bytes.writeUInt16LE(9000, 26)), /is 9000 x 32/],
    ["a.webp", edited("lossless.webp", (bytes) => void bytes.writeUInt32LE(0xfffffff, 21)), /is 16384 x 16384/],
    ["a.webp", edited("lossy-alpha.webp", (bytes) => void bytes.writeUInt16LE(8999, 27)), /is 32 x 9000/],
    ["a.webp", fixtures.get("lossy.webp").subarray(0, 60), /the WebP image is damaged/],
    ["a.webp", Buffer.alloc(0), /neither a WebP nor a KTX 2/],
    ["a.ktx2", sized(8192), /is 8192 x 8192/],
    ["a.ktx2", edited("uastc.ktx2", (bytes) => void bytes.writeUInt32LE(1e9, 96)), /more data than pixels/],
    ["a.ktx2", edited("uastc.ktx2", (bytes) => void bytes.writeUInt32LE(6, 36)), /is a cube/],
    ["a.ktx2", edited("uastc.ktx2", (bytes) => void bytes.writeUInt32LE(37, 12)), /neither ETC1S nor UASTC/],
    ["a.ktx2", fixtures.get("etc1s.ktx2").subarray(0, 300), /the KTX 2 image is damaged/],
    ["a.woff2", edited("ring.woff2", (bytes) => void bytes.writeUInt32BE(1e9, 16)), /the unpacked font is too large/],
    ["a.woff2", fixtures.get("ring.woff2").subarray(0, 300), /it is damaged/],
    ["a.otf", fixtures.get("ring.otf").subarray(0, 1000), /table is cut short/],
    ["a.mp3", fixtures.get("ring.otf"), /this is not an MP3 file/],
    ["a.mp3", Buffer.concat([fixtures.get("mono.mp3"), fixtures.get("stereo.mp3")]), /changes its sample rate/],
    ["a.mp3", Buffer.alloc(72 * 50_001, shortestFrame), /longer than 3600 seconds/],
  ];
  for (const [name, bytes, cause] of cases) {
    const error = await convert([[name, bytes]]).catch((thrown) => thrown);
    assert.ok(error instanceof BuildError, `${cause} was not refused`);
    assert.ok(error.message.startsWith(`error: assets/${name}: `), error.message);
    assert.match(error.message, cause);
  }
});

/** Bundles a folder for a page, where the assets can be read back. */
function bundleWithCMake(folder, node) {
  const page = newFolder();
  const files = [...readTree(folder).keys()].map((name) => path.join(folder, name)).join(";");
  const settings = { OUTPUT: `${page}/bundle.c`, ASSET_DIR: folder, ASSETS: files, PAGE_DIR: page, CONVERTED_DIR: newFolder(), JOUNCE_NODE: node };
  const words = [...Object.entries(settings).map(([name, value]) => `-D${name}=${value}`), "-P", inRepository("cmake/Bundle.cmake")];
  const { status, stderr } = spawnSync(process.env.CMAKE, words, { encoding: "utf8", env: {} });
  return { stderr, files: status === 0 ? readTree(path.join(page, "assets")) : undefined };
}

test("CMake gives the engine the same bytes as the npm package does", () => {
  assert.deepEqual(bundleWithCMake(assets, process.execPath).files, converted);
});

test("CMake needs Node only for a file that is to be converted", async () => {
  const folder = newFolder();
  const plain = new Map([
    ["fallback.glb", editedModel("webp.glb", (json) => (json.extensionsRequired = []))],
    ["truetype.otf", fs.readFileSync(inRepository("examples/assets/lettering/quill.ttf"))],
  ]);
  writeTree(folder, plain);
  assert.deepEqual(bundleWithCMake(folder, "").files, plain);
  assert.deepEqual(await convert(plain), plain);

  fs.writeFileSync(path.join(folder, "Song.MP3"), "no sound");
  assert.match(bundleWithCMake(folder, "").stderr, /Song\.MP3: converting this file needs Node/);
  const refusal = bundleWithCMake(folder, process.execPath);
  assert.equal(refusal.files, undefined);
  assert.match(refusal.stderr, /Song\.MP3: this is not an MP3 file/);
});

test("jounce inspect reads such models, within their root, and its errors name the original", () => {
  const folder = newFolder();
  const inspect = (...words) => spawnSync(process.execPath, [inRepository("command/jounce.mjs"), "inspect", ...words], { cwd: folder, encoding: "utf8" });
  writeTree(folder, new Map([
    ...fixtures,
    ["models/up.gltf", editedModel("draco.gltf", (json) => (json.buffers[0].uri = "../draco data.bin"))],
    ["models/link.gltf", editedModel("draco.gltf", (json) => (json.buffers[0].uri = "link.bin"))],
    ["wrong.glb", editedModel("meshopt.glb", (json) => (json.nodes[0].mesh = 7))],
  ]));
  fs.symlinkSync("../draco data.bin", path.join(folder, "models/link.bin"));

  const square = { triangles: 2, bounds: { min: [-1, 0, 0], max: [1, 2, 0] }, animations: [] };
  for (const [extension, ...words] of [["KHR_draco_mesh_compression", "--root", ".", "models/up.gltf"], ["EXT_texture_webp", "webp.glb"]]) {
    const { stdout, stderr } = inspect("--json", ...words);
    assert.equal(stderr, "");
    assert.deepEqual(JSON.parse(stdout), { ...square, requires: [extension] });
  }
  for (const [name, cause] of [["models/link.gltf", /^jounce: models\/link\.gltf: .*a link leads outside/], ["wrong.glb", /^wrong\.glb: nodes\[0\]\.mesh/]]) {
    const { status, stderr } = inspect(name);
    assert.equal(status, 2);
    assert.match(stderr, cause);
  }
});
