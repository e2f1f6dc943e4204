// Rewrites a glTF file that requires compressed geometry or textures as a plain GLB.
import { decodeDraco, DRACO } from "./draco.mjs";
import { Gltf, jsonOf, takeExtension } from "./gltf.mjs";
import { convertImage, countPixels, isConvertibleImage, mimeTypeOf } from "./images.mjs";
import { BadFile, MAX_MODEL_BYTES, within } from "./limits.mjs";
import { decodeMeshopt, MESHOPT } from "./meshopt.mjs";

const TEXTURES = ["EXT_texture_webp", "KHR_texture_basisu"];
const DECODED = [DRACO, ...MESHOPT, ...TEXTURES];
const MAX_PIXELS = 1 << 27;

/**
 * A model that only uses these extensions has a fallback, which the engine reads as it is.
 * @param {Buffer} file
 */
export function isConvertibleModel(file) {
  if (file.length > MAX_MODEL_BYTES) return false; // The engine refuses it.
  const lists = jsonOf(file).toString("latin1").match(/"extensionsRequired"[^\]]*/g) ?? [];
  return lists.some((list) => DECODED.some((name) => list.includes(name)));
}

/**
 * Undefined for an image that stays in a file of its own, which is converted as any asset is.
 * @param {Gltf} gltf
 * @param {{uri?: string, bufferView?: number}} image
 * @param {boolean} embedImages
 */
function readImage(gltf, { uri, bufferView }, embedImages) {
  if (bufferView !== undefined) return gltf.view(bufferView);
  if (!uri || !(embedImages || uri.startsWith("data:"))) return undefined;
  try {
    return gltf.fetch(uri);
  } catch {
    return undefined; // The engine reports an image that it cannot read, and goes on.
  }
}

/**
 * @param {Gltf} gltf
 * @param {boolean} embedImages
 */
async function decodeImages(gltf, embedImages) {
  for (const texture of gltf.json.textures ?? []) texture.source = takeExtension(texture, TEXTURES)?.source ?? texture.source;

  const found = [];
  let pixels = 0;
  for (const [index, image] of (gltf.json.images ?? []).entries()) {
    const place = image.uri && !image.uri.startsWith("data:") ? `images[${index}] (${image.uri})` : `images[${index}]`;
    const bytes = await within(place, () => readImage(gltf, image, embedImages));
    if (!bytes) continue;
    if (isConvertibleImage(bytes)) pixels += await within(place, () => countPixels(bytes));
    if (pixels > MAX_PIXELS) throw new BadFile(`its images have more than ${MAX_PIXELS} pixels; make them smaller`);
    found.push({ place, image, bytes });
  }
  for (const { place, image, bytes } of found) {
    const plain = isConvertibleImage(bytes) ? await within(place, () => convertImage(bytes)) : bytes;
    if (plain === bytes && image.bufferView !== undefined) continue;
    image.mimeType = mimeTypeOf(plain);
    gltf.reserve(plain.length);
    delete image.uri;
    if (image.bufferView === undefined) image.bufferView = gltf.addView(plain);
    else gltf.setView(image.bufferView, plain);
  }
}

/**
 * @param {Buffer} file
 * @param {string} name From the root folder.
 * @param {import("./gltf.mjs").Reader} read
 */
export async function convertModel(file, name, read, { embedImages = false } = {}) {
  const gltf = new Gltf(file, name, read);
  await decodeMeshopt(gltf);
  await decodeDraco(gltf);
  await decodeImages(gltf, embedImages);

  const { json } = gltf;
  // src/assets/gltf/requirements.c reads this, so that `jounce inspect` can say what the original required.
  json.asset = { ...json.asset, extras: { originallyRequired: json.extensionsRequired } };
  for (const list of ["extensionsUsed", "extensionsRequired"]) {
    json[list] = json[list]?.filter((/** @type {string} */ extension) => !DECODED.includes(extension));
  }
  return gltf.toGlb();
}
