// Decodes the primitives that Draco has compressed.
import { itemOf, takeExtension, wholeNumber } from "./gltf.mjs";
import { loadDraco } from "./libraries.mjs";
import { BadFile, checkSize, MAX_MODEL_BYTES, within, withTimeLimit } from "./limits.mjs";

/** @typedef {import("./gltf.mjs").Gltf} Gltf */

export const DRACO = "KHR_draco_mesh_compression";

const [UNSIGNED_SHORT, UNSIGNED_INT, TRIANGLES] = [5123, 5125, 4];
const WIDTHS = new Map([["SCALAR", 1], ["VEC2", 2], ["VEC3", 3], ["VEC4", 4]]);
const COMPONENTS = new Map([
  [5120, { size: 1, dracoType: "DT_INT8" }],
  [5121, { size: 1, dracoType: "DT_UINT8" }],
  [5122, { size: 2, dracoType: "DT_INT16" }],
  [5123, { size: 2, dracoType: "DT_UINT16" }],
  [5125, { size: 4, dracoType: "DT_UINT32" }],
  [5126, { size: 4, dracoType: "DT_FLOAT32" }],
]);

/** @param {{componentType: number, type: string}} accessor */
function layoutOf({ componentType, type }) {
  const [component, width] = [COMPONENTS.get(componentType), WIDTHS.get(type)];
  if (!component || !width) throw new BadFile(`an accessor cannot be a ${type} of ${componentType}`);
  return { dracoType: component.dracoType, width, size: component.size * width };
}

/**
 * Returns the bytes that `fill` has put in Draco's memory.
 * @param {any} draco
 * @param {number} size
 * @param {(pointer: number) => boolean} fill
 * @returns {Uint8Array}
 */
function copyOut(draco, size, fill) {
  const pointer = draco._malloc(size);
  try {
    if (!pointer || !fill(pointer)) throw new BadFile("its data does not fit its accessors");
    return draco.HEAPU8.slice(pointer, pointer + size);
  } finally {
    draco._free(pointer);
  }
}

/**
 * Gives the primitive new accessors, since the old ones may be shared.
 * @param {Gltf} gltf
 * @param {any} primitive
 * @param {Record<string, number>} ids Draco's, by the attribute's name.
 * @param {{draco: any, decoder: any, mesh: any}} decoded
 */
function storeMesh(gltf, primitive, ids, { draco, decoder, mesh }) {
  /** @type {(accessor: any, count: number, fill: (size: number, pointer: number) => boolean) => number} */
  const addAccessor = (accessor, count, fill) => {
    const size = count * layoutOf(accessor).size;
    gltf.reserve(size);
    const bufferView = gltf.addView(copyOut(draco, size, (pointer) => fill(size, pointer)));
    return gltf.json.accessors.push({ ...accessor, bufferView, byteOffset: 0, count }) - 1;
  };
  for (const [name, id] of Object.entries(ids)) {
    if (primitive.attributes[name] === undefined) continue;
    const accessor = itemOf(gltf.json, "accessors", primitive.attributes[name]);
    const { dracoType, width } = layoutOf(accessor);
    const attribute = decoder.GetAttributeByUniqueId(mesh, wholeNumber(id, name));
    if (!draco.getPointer(attribute) || attribute.num_components() !== width) throw new BadFile(`its data has no ${accessor.type} for ${name}`);
    primitive.attributes[name] = addAccessor(accessor, mesh.num_points(), (size, pointer) =>
      decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, draco[dracoType], size, pointer),
    );
  }
  const isShort = mesh.num_points() < 0xffff;
  primitive.mode = TRIANGLES;
  primitive.indices = addAccessor({ type: "SCALAR", componentType: isShort ? UNSIGNED_SHORT : UNSIGNED_INT }, 3 * mesh.num_faces(), (size, pointer) =>
    isShort ? decoder.GetTrianglesUInt16Array(mesh, size, pointer) : decoder.GetTrianglesUInt32Array(mesh, size, pointer),
  );
}

/**
 * @param {Gltf} gltf
 * @param {any} primitive
 * @param {{bufferView: number, attributes: Record<string, number>}} packed
 */
async function decodePrimitive(gltf, primitive, packed) {
  for (const index of [...Object.values(primitive.attributes), primitive.indices ?? []].flat()) {
    const accessor = itemOf(gltf.json, "accessors", index);
    checkSize(`accessors[${index}]`, accessor.count * layoutOf(accessor).size, MAX_MODEL_BYTES);
  }
  const bytes = gltf.view(packed.bufferView);
  const draco = await loadDraco();
  const [decoder, mesh] = [new draco.Decoder(), new draco.Mesh()];
  try {
    const status = withTimeLimit(() => decoder.DecodeArrayToMesh(bytes, bytes.length, mesh));
    if (!status.ok()) throw new BadFile(`it is damaged (${status.error_msg()})`);
    storeMesh(gltf, primitive, packed.attributes, { draco, decoder, mesh });
  } finally {
    draco.destroy(mesh);
    draco.destroy(decoder);
  }
}

/** @param {Gltf} gltf */
export async function decodeDraco(gltf) {
  const spent = new Set();
  for (const [meshIndex, mesh] of (gltf.json.meshes ?? []).entries()) {
    for (const [index, primitive] of mesh.primitives.entries()) {
      const packed = takeExtension(primitive, [DRACO]);
      if (!packed) continue;
      await within(`meshes[${meshIndex}].primitives[${index}]: Draco`, () => decodePrimitive(gltf, primitive, packed));
      spent.add(packed.bufferView);
    }
  }
  for (const index of spent) gltf.dropView(index);
}
