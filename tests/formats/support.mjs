// What the fixtures in assets/ were made from.
export const POSITIONS = Float32Array.of(-1, 0, 0, 1, 0, 0, 1, 2, 0, -1, 2, 0);
export const UVS = Float32Array.of(0, 1, 1, 1, 1, 0, 0, 0);
export const INDICES = Uint16Array.of(0, 1, 2, 0, 2, 3);
export const SIDE = 32;

/** RGBA: red and green above, blue and yellow below. Only the yellow quarter has that alpha. */
export function picture(alpha, side = SIDE) {
  const quarters = [[220, 40, 40, 255], [40, 200, 40, 255], [40, 40, 220, 255], [230, 210, 40, alpha]];
  const colorAt = (_, i) => quarters[(i % side >= side / 2) + 2 * (i >= (side * side) / 2)];
  return Uint8Array.from(Array.from({ length: side * side }, colorAt).flat());
}

export function toGlb(json, data) {
  const text = JSON.stringify(json);
  const padded = Buffer.from(text + " ".repeat(-text.length & 3));
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const header = [Buffer.from("glTF"), words(2, 28 + padded.length + data.length, padded.length), Buffer.from("JSON")];
  return Buffer.concat([...header, padded, words(data.length), Buffer.from("BIN\0"), data]);
}

export function fromGlb(bytes) {
  const end = 20 + bytes.readUInt32LE(12);
  return { json: JSON.parse(bytes.subarray(20, end)), data: bytes.subarray(end + 8) };
}
