// Rewrites a WebP or KTX 2 image as a PNG or a JPEG.
import { loadBasis, loadWebp } from "./libraries.mjs";
import { BadFile, checkSize, MIB } from "./limits.mjs";

const MAX_FILE_BYTES = 64 * MIB;
const MAX_SIDE = 8192;
const MAX_PIXELS = 1 << 25;
/** Smaller images are often palettes, which JPEG would blur for little gain. */
const MIN_JPEG_PIXELS = 512 * 512;
const JPEG_QUALITY = 92;
/** The supercompression of ETC1S, in a KTX 2 header. */
const BASIS_LZ = 1;

/**
 * @param {Uint8Array} bytes
 * @param {string} mark
 * @param {number} [at]
 */
const hasMark = (bytes, mark, at = 0) => String.fromCharCode(...bytes.subarray(at, at + mark.length)) === mark;

/** @param {Uint8Array} bytes */
const isWebp = (bytes) => hasMark(bytes, "RIFF") && hasMark(bytes, "WEBP", 8);

/** @param {Uint8Array} bytes */
export const isConvertibleImage = (bytes) => isWebp(bytes) || hasMark(bytes, "\xabKTX 20\xbb");

/** @param {Buffer} header */
function measureWebp(header) {
  if (hasMark(header, "VP8X", 12)) return { width: header.readUIntLE(24, 3) + 1, height: header.readUIntLE(27, 3) + 1 };
  if (!hasMark(header, "VP8L", 12)) return { width: header.readUInt16LE(26) & 0x3fff, height: header.readUInt16LE(28) & 0x3fff };
  const bits = header.readUInt32LE(21);
  return { width: (bits & 0x3fff) + 1, height: ((bits >> 14) & 0x3fff) + 1 };
}

/** @param {Buffer} header */
function measureKtx2(header) {
  const [format, , width, height, depth, layers, faces] = Array.from({ length: 7 }, (_, i) => header.readUInt32LE(12 + 4 * i));
  if (format !== 0) throw new BadFile("this KTX 2 image is neither ETC1S nor UASTC; encode it with Basis Universal");
  if (depth > 0 || layers > 1 || faces !== 1) throw new BadFile("this KTX 2 image is a cube, an array or a volume");
  // UASTC has a byte for each pixel, in blocks of 4 x 4.
  if (header.readBigUInt64LE(96) > (width + 3) * (height + 3)) throw new BadFile("this KTX 2 image has more data than pixels");
  return { width, height };
}

/**
 * From the header alone.
 * @param {Uint8Array} bytes
 */
function measure(bytes) {
  checkSize("the image's file", bytes.length, MAX_FILE_BYTES);
  const header = Buffer.concat([bytes], 104);
  const { width, height } = isWebp(bytes) ? measureWebp(header) : measureKtx2(header);
  if (width > MAX_SIDE || height > MAX_SIDE || width * height > MAX_PIXELS) {
    throw new BadFile(`the image is ${width} x ${height}, but the limit is ${MAX_SIDE} on a side and ${MAX_PIXELS} pixels; make it smaller`);
  }
  return { width, height };
}

/** @param {Uint8Array} bytes */
export function countPixels(bytes) {
  const { width, height } = measure(bytes);
  return width * height;
}

/**
 * @param {Uint8Array} bytes
 * @returns {Promise<Uint8Array>} RGBA.
 */
async function decodeWebp(bytes) {
  const image = (await loadWebp()).decode(bytes);
  if (!image) throw new BadFile("the WebP image is damaged, or animated");
  return new Uint8Array(image.data.buffer, image.data.byteOffset, image.data.length);
}

/**
 * @param {Uint8Array} bytes
 * @returns {Promise<Uint8Array>} RGBA, of the largest mipmap. The renderer makes its own smaller ones.
 */
async function decodeKtx2(bytes) {
  const basis = await loadBasis();
  const format = basis.transcoder_texture_format.cTFRGBA32.value;
  const file = new basis.KTX2File(bytes);
  try {
    const isReady = file.isValid() && file.startTranscoding();
    const pixels = new Uint8Array(isReady ? file.getImageTranscodedSizeInBytes(0, 0, 0, format) : 0);
    if (!isReady || !file.transcodeImage(pixels, 0, 0, 0, format, 0, -1, -1)) throw new BadFile("the KTX 2 image is damaged");
    return pixels;
  } finally {
    file.close();
    file.delete();
  }
}

/**
 * Whether it is lossy WebP or ETC1S, which would be many times larger as a PNG.
 * @param {Uint8Array} bytes
 */
function isLossy(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (!isWebp(bytes)) return view.getUint32(44, true) === BASIS_LZ;
  for (let at = 12; at + 8 <= bytes.length; at += 8 + 2 * Math.ceil(view.getUint32(at + 4, true) / 2)) {
    if (hasMark(bytes, "VP8", at) && !hasMark(bytes, "VP8X", at)) return hasMark(bytes, "VP8 ", at);
  }
  return false;
}

/** @param {Uint8Array} rgba */
function isOpaque(rgba) {
  for (let i = 3; i < rgba.length; i += 4) if (rgba[i] !== 255) return false;
  return true;
}

/** @param {Uint8Array} rgba */
function dropAlpha(rgba) {
  const rgb = new Uint8Array((rgba.length / 4) * 3);
  for (let i = 0; i < rgb.length; i++) rgb[i] = rgba[i + Math.floor(i / 3)];
  return rgb;
}

/**
 * @param {{width: number, height: number, data: Uint8Array}} image RGBA.
 * @param {boolean} mayBeLossy
 * @returns {Promise<Uint8Array>}
 */
async function encodeImage(image, mayBeLossy) {
  const hasAlpha = !isOpaque(image.data);
  if (mayBeLossy && !hasAlpha && image.width * image.height >= MIN_JPEG_PIXELS) {
    return (await import("jpeg-js")).default.encode(image, JPEG_QUALITY).data;
  }
  // Not Node's zlib, whose output differs between its versions.
  const { encode } = await import("fast-png");
  return encode(hasAlpha ? image : { ...image, data: dropAlpha(image.data), channels: 3 });
}

/** @param {Uint8Array} bytes */
export function mimeTypeOf(bytes) {
  if (hasMark(bytes, "\x89PNG")) return "image/png";
  return hasMark(bytes, "\xff\xd8\xff") ? "image/jpeg" : undefined;
}

/** @param {Uint8Array} bytes */
export async function convertImage(bytes) {
  if (mimeTypeOf(bytes)) return bytes;
  if (!isConvertibleImage(bytes)) throw new BadFile("this is neither a WebP nor a KTX 2 image");
  const size = measure(bytes);
  const data = await (isWebp(bytes) ? decodeWebp(bytes) : decodeKtx2(bytes));
  const result = await encodeImage({ ...size, data }, isLossy(bytes));
  checkSize("the converted image", result.length, MAX_FILE_BYTES);
  return result;
}
