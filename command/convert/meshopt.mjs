// Decodes the buffer views that meshoptimizer has compressed.
import { takeExtension, wholeNumber } from "./gltf.mjs";
import { BadFile, within } from "./limits.mjs";

export const MESHOPT = ["EXT_meshopt_compression", "KHR_meshopt_compression"];

/**
 * The decoder takes these on trust.
 * @param {{mode: string, filter?: string, byteStride: number, count: number}} packed
 */
function isValid({ mode, filter = "NONE", byteStride, count }) {
  if (mode === "TRIANGLES" || mode === "INDICES") {
    return filter === "NONE" && [2, 4].includes(byteStride) && (mode === "INDICES" || count % 3 === 0);
  }
  if (mode !== "ATTRIBUTES" || byteStride === 0 || byteStride > 256 || byteStride % 4 !== 0) return false;
  if (filter === "OCTAHEDRAL" || filter === "COLOR") return byteStride <= 8;
  if (filter === "QUATERNION") return byteStride === 8;
  return filter === "NONE" || filter === "EXPONENTIAL";
}

/** @param {import("./gltf.mjs").Gltf} gltf */
export async function decodeMeshopt(gltf) {
  for (const [index, view] of gltf.json.bufferViews.entries()) {
    const packed = takeExtension(view, MESHOPT);
    if (!packed) continue;
    await within(`bufferViews[${index}]: meshopt`, async () => {
      const size = wholeNumber(packed.count, "count") * wholeNumber(packed.byteStride, "byteStride");
      if (!isValid(packed)) throw new BadFile("its mode, filter, byteStride and count do not go together");
      gltf.reserve(size);
      const { MeshoptDecoder } = await import("meshoptimizer/decoder");
      await MeshoptDecoder.ready;
      const bytes = new Uint8Array(size);
      MeshoptDecoder.decodeGltfBuffer(bytes, packed.count, packed.byteStride, gltf.slice(packed), packed.mode, packed.filter);
      gltf.setView(index, bytes);
    });
  }
}
