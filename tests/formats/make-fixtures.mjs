// Encodes the files in assets/, for `make assets`. Each model is the same square, 2 m wide, facing +Z.
import fs from "node:fs";
import createWebpEncoder from "@jsquash/webp/codec/enc/webp_enc.js";
import { defaultOptions } from "@jsquash/webp/meta.js";
import draco3d from "draco3dgltf";
import { encodeToKTX2 } from "ktx2-encoder";
import { MeshoptEncoder } from "meshoptimizer/encoder";
import opentype from "opentype.js";
import { createMp3Encoder } from "wasm-media-encoders";
import { compress } from "woff2-encoder";
import { INDICES, picture, POSITIONS, SIDE, toGlb, UVS } from "./support.mjs";

const write = (name, bytes) => fs.writeFileSync(new URL(`assets/${name}`, import.meta.url), bytes);
const bytesOf = (array) => Buffer.from(array.buffer, array.byteOffset, array.byteLength);
fs.mkdirSync(new URL("assets", import.meta.url), { recursive: true });

/** Lays the parts out as the views of one buffer. */
function square(extension, parts) {
  const padded = parts.map((part) => Buffer.concat([part, Buffer.alloc(-part.length & 3)]));
  const offsetOf = (index) => Buffer.concat(padded.slice(0, index)).length;
  const data = Buffer.concat(padded);
  const json = {
    asset: { version: "2.0" },
    extensionsUsed: [extension],
    extensionsRequired: [extension],
    buffers: [{ byteLength: data.length }],
    bufferViews: parts.map((part, i) => ({ buffer: 0, byteOffset: offsetOf(i), byteLength: part.length })),
    accessors: [
      { bufferView: 0, componentType: 5126, type: "VEC3", count: 4, min: [-1, 0, 0], max: [1, 2, 0] },
      { bufferView: 1, componentType: 5126, type: "VEC2", count: 4 },
      { bufferView: 2, componentType: 5123, type: "SCALAR", count: 6 },
    ],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, indices: 2 }] }],
    nodes: [{ mesh: 0 }],
    scenes: [{ nodes: [0] }],
  };
  return { json, data };
}
const plainParts = [POSITIONS, UVS, INDICES].map(bytesOf);

async function writeDraco() {
  const draco = await draco3d.createEncoderModule({});
  const [builder, mesh, encoder, output] = [new draco.MeshBuilder(), new draco.Mesh(), new draco.Encoder(), new draco.DracoInt8Array()];
  builder.AddFacesToMesh(mesh, 2, Uint32Array.from(INDICES));
  const attributes = {
    POSITION: builder.AddFloatAttribute(mesh, draco.POSITION, 4, 3, POSITIONS),
    TEXCOORD_0: builder.AddFloatAttribute(mesh, draco.TEX_COORD, 4, 2, UVS),
  };
  const length = encoder.EncodeMeshToDracoBuffer(mesh, output);
  const { json, data } = square("KHR_draco_mesh_compression", [Buffer.from(Array.from({ length }, (_, i) => output.GetValue(i)))]);
  for (const accessor of json.accessors) delete accessor.bufferView;
  json.meshes[0].primitives[0].extensions = { KHR_draco_mesh_compression: { bufferView: 0, attributes } };
  json.buffers[0].uri = "draco%20data.bin";
  write("draco.gltf", JSON.stringify(json));
  write("draco data.bin", data);
}

async function writeMeshopt() {
  await MeshoptEncoder.ready;
  const layouts = [[4, 12, "ATTRIBUTES"], [4, 8, "ATTRIBUTES"], [6, 2, "TRIANGLES"]];
  const parts = plainParts.map((part, i) => MeshoptEncoder.encodeGltfBuffer(part, ...layouts[i]));
  const { json, data } = square("EXT_meshopt_compression", parts);
  json.buffers.push({ byteLength: 144, extensions: { EXT_meshopt_compression: { fallback: true } } });
  json.bufferViews = json.bufferViews.map((view, i) => {
    const [count, byteStride, mode] = layouts[i];
    const EXT_meshopt_compression = { ...view, count, byteStride, mode };
    return { buffer: 1, byteOffset: 48 * i, byteLength: count * byteStride, extensions: { EXT_meshopt_compression } };
  });
  write("meshopt.glb", toGlb(json, data));
}

function writeTextured(name, extension, image, parts = []) {
  const { json, data } = square(extension, [...plainParts, ...parts]);
  json.meshes[0].primitives[0].material = 0;
  json.materials = [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicFactor: 0 } }];
  write(name, toGlb({ ...json, images: [image], textures: [{ extensions: { [extension]: { source: 0 } } }] }, data));
}

async function writeImages() {
  const wasmBinary = fs.readFileSync(new URL(import.meta.resolve("@jsquash/webp/codec/enc/webp_enc.wasm")));
  const webp = await createWebpEncoder({ wasmBinary });
  const toWebp = (alpha, options, side = SIDE) => Buffer.from(webp.encode(picture(alpha, side), side, side, { ...defaultOptions, ...options }));
  write("lossy.webp", toWebp(255, {}));
  write("lossless.webp", toWebp(128, { lossless: 1 }));
  write("lossy-alpha.webp", toWebp(128, {}));
  write("large-lossy.webp", toWebp(255, {}, 512));
  write("large-lossless.webp", toWebp(255, { lossless: 1 }, 512));
  write("large-lossy-alpha.webp", toWebp(128, {}, 512));
  writeTextured("webp.glb", "EXT_texture_webp", { uri: "lossy.webp" });

  const toKtx2 = (alpha, options) => encodeToKTX2(picture(alpha), { ...options, imageDecoder: (data) => ({ data, width: SIDE, height: SIDE }) });
  write("uastc.ktx2", await toKtx2(128, { isUASTC: true, needSupercompression: true }));
  const etc1s = await toKtx2(255, { isUASTC: false });
  write("etc1s.ktx2", etc1s);
  writeTextured("ktx2.glb", "KHR_texture_basisu", { bufferView: 3, mimeType: "image/ktx2" }, [etc1s]);
}

/** Its one letter, O, is a ring around (400, 400), with radii of 400 and 200. */
async function writeFonts() {
  const path = new opentype.Path();
  for (const [radius, turn] of [[400, 1], [200, -1]]) {
    const place = (x, y) => [400 + Math.round(radius * x), 400 + turn * Math.round(radius * y)];
    const reach = 0.5523;
    path.moveTo(...place(1, 0));
    for (const [x, y] of [[1, 0], [0, 1], [-1, 0], [0, -1]]) {
      path.curveTo(...place(x - reach * y, y + reach * x), ...place(reach * x - y, reach * y + x), ...place(-y, x));
    }
    path.close();
  }
  const glyphs = [
    new opentype.Glyph({ name: ".notdef", advanceWidth: 500, path: new opentype.Path() }),
    new opentype.Glyph({ name: "O", unicode: 79, advanceWidth: 900, path }),
  ];
  const names = { familyName: "Ring", styleName: "Regular", createdTimestamp: 1 };
  const otf = Buffer.from(new opentype.Font({ ...names, unitsPerEm: 1000, ascender: 800, descender: -200, glyphs }).toArrayBuffer());
  write("ring.otf", otf);
  write("ring.woff2", await compress(otf));
}

/** Half a second of 440 Hz on the left, and 880 Hz on the right. */
async function writeMp3(name, sampleRate, channels) {
  const encoder = await createMp3Encoder();
  encoder.configure({ sampleRate, outputSampleRate: sampleRate, channels, bitrate: 32 * channels });
  const tone = (hertz) => Float32Array.from({ length: sampleRate / 2 }, (_, i) => Math.sin((2 * Math.PI * hertz * i) / sampleRate) / 2);
  write(name, Buffer.concat([Buffer.from(encoder.encode([440, 880].slice(0, channels).map(tone))), encoder.finalize()]));
}

await writeDraco();
await writeMeshopt();
await writeImages();
// opentype.js stamps a font with the time.
globalThis.Date = class extends Date {
  constructor() {
    super(0);
  }
};
await writeFonts();
await writeMp3("mono.mp3", 22050, 1);
await writeMp3("stereo.mp3", 44100, 2);
