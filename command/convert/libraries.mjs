// Loads the decoders that need more than an import, each when it is first used. None has types of its own.
import fs from "node:fs";
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

/**
 * For a file that its package does not export. The command's packages are always bundled beside it.
 * @param {string} name
 */
const packaged = (name) => new URL(`../../node_modules/${name}`, import.meta.url);

/** @param {() => Promise<any>} load */
function once(load) {
  /** @type {Promise<any> | undefined} */
  let library;
  return () => (library ??= load());
}

export const loadDraco = once(() => require("draco3dgltf/draco_decoder_gltf_nodejs.js")({}));

export const loadWebp = once(async () => {
  const { default: create } = await import(packaged("@jsquash/webp/codec/dec/webp_dec.js").href);
  return create({ wasmBinary: fs.readFileSync(packaged("@jsquash/webp/codec/dec/webp_dec.wasm")) });
});

export const loadBasis = once(async () => {
  const { default: create } = await import(packaged("ktx2-encoder/dist/basis/basis_encoder.js").href);
  const basis = await create({ print() {} });
  basis.initializeBasis();
  return basis;
});

export const loadOpentype = once(async () => require("opentype.js"));
