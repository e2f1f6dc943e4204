// Rewrites an MP3 as Ogg Vorbis, which is about as small, and which the engine can stream.
import { BadFile, checkSize, MIB, withTimeLimit } from "./limits.mjs";

const MAX_FILE_BYTES = 64 * MIB;
const MAX_SECONDS = 3600;
/** About 160 kbit/s in stereo. */
const VORBIS_QUALITY = 5;
const FRAMES_AT_ONCE = 256;

const MPEG_1_KBITS = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
const MPEG_2_KBITS = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
/** By the header's two bits for the version: 2.5, none, 2 and 1. */
const RATES = [[11025, 12000, 8000], [], [22050, 24000, 16000], [44100, 48000, 32000]];

/**
 * Undefined unless a frame of layer III starts there.
 * @param {Buffer} file
 * @param {number} at
 */
function readHeader(file, at) {
  if (file[at] !== 0xff || (file[at + 1] & 0xe6) !== 0xe2) return undefined;
  const version = (file[at + 1] >> 3) & 3;
  const kbits = (version === 3 ? MPEG_1_KBITS : MPEG_2_KBITS)[file[at + 2] >> 4];
  const rate = RATES[version][(file[at + 2] >> 2) & 3];
  if (!kbits || !rate) return undefined;
  const samples = version === 3 ? 1152 : 576;
  const size = Math.floor((samples * kbits * 125) / rate) + ((file[at + 2] >> 1) & 1);
  return { rate, samples, size, isMono: file[at + 3] >> 6 === 3 };
}

/**
 * An ID3 tag may hold a picture, with bytes that look like frames.
 * @param {Buffer} file
 * @param {number} at
 */
function tagSize(file, at) {
  if (file[at] !== 0x49 || file.toString("latin1", at, at + 3) !== "ID3") return 0;
  return 10 + file.subarray(at + 6, at + 10).reduce((size, byte) => (size << 7) | (byte & 0x7f), 0);
}

/**
 * Finds the sound among tags and padding, and measures it with no decoding.
 * @param {Buffer} file
 */
function findFrames(file) {
  const frames = [];
  let [rate, samples, isMono, lastEnd] = [0, 0, true, -1];
  for (let at = 0; at < file.length; ) {
    const header = readHeader(file, at);
    // Other bytes can look like a header, so a frame must be next to another.
    if (!header || (at !== lastEnd && readHeader(file, at + header.size)?.rate !== header.rate)) {
      at += tagSize(file, at) || 1;
      continue;
    }
    if (at + header.size > file.length) break;
    if (header.rate !== (rate ||= header.rate)) throw new BadFile("the sound is damaged, or changes its sample rate");
    if ((samples += header.samples) > MAX_SECONDS * rate) throw new BadFile(`the sound is longer than ${MAX_SECONDS} seconds`);
    isMono &&= header.isMono;
    frames.push(file.subarray(at, at + header.size));
    lastEnd = at += header.size;
  }
  if (frames.length === 0) throw new BadFile("this is not an MP3 file: it has no frames of MPEG layer III");
  return { frames, rate, channels: /** @type {1 | 2} */ (isMono ? 1 : 2) };
}

/** @param {Buffer} file */
export async function convertMp3(file) {
  checkSize("the sound's file", file.length, MAX_FILE_BYTES);
  if (file.toString("latin1", 0, 4) === "OggS") return file;
  const { frames, rate, channels } = findFrames(file);
  const [{ MPEGDecoder }, { createOggEncoder }] = await Promise.all([import("mpg123-decoder"), import("wasm-media-encoders")]);
  const [decoder, encoder] = [new MPEGDecoder(), await createOggEncoder()];
  await decoder.ready;
  // The serial number would otherwise be random.
  encoder.configure({ channels, sampleRate: rate, vbrQuality: VORBIS_QUALITY, oggSerialNo: 1 });
  const pages = [];
  for (let i = 0; i < frames.length; i += FRAMES_AT_ONCE) {
    const { channelData, samplesDecoded, errors } = withTimeLimit(() => decoder.decode(Buffer.concat(frames.slice(i, i + FRAMES_AT_ONCE))));
    if (errors.length > 0) throw new BadFile(`the sound is damaged (${errors[0].message})`);
    if (samplesDecoded > 0) pages.push(Buffer.from(encoder.encode(channelData.slice(0, channels))));
  }
  decoder.free();
  const ogg = Buffer.concat([...pages, encoder.finalize()]);
  checkSize("the sound, as Ogg Vorbis,", ogg.length, MAX_FILE_BYTES);
  return ogg;
}
