// The text of licences.txt, for all that the site holds.
import { existsSync, readFileSync, readdirSync } from "node:fs";
import path from "node:path";

const COMPILER = "@yowasp/clang";
const COMPILER_NOTE = `The compiler is Clang and LLD, of the LLVM Project (https://llvm.org), as built for WebAssembly by
Catherine (whitequark) for YoWASP (https://yowasp.org). The package has no licence file. Its README
gives the Apache License 2.0, as for LLVM, whose text follows; its package.json says ISC.

`;

/**
 * conda-forge's record of its LLVM tools says where their licence is. The compiler's package lacks it.
 * @param {string} repository
 */
function readLlvmLicence(repository) {
  const records = path.join(repository, ".toolchain/env/conda-meta");
  const record =
    existsSync(records) && readdirSync(records).find((name) => name.startsWith("llvm-tools-"));
  if (!record) throw new Error(`LLVM's licence is not recorded in ${records}. Run make setup.`);
  const unpacked = JSON.parse(
    readFileSync(path.join(records, record), "utf8"),
  ).extracted_package_dir;
  return readFileSync(path.join(unpacked, "info/licenses/llvm/LICENSE.TXT"), "utf8");
}

/**
 * @param {string} repository
 * @param {string} name
 */
function readPackageLicence(repository, name) {
  if (name === COMPILER) return COMPILER_NOTE + readLlvmLicence(repository);
  const folder = path.join(repository, "node_modules", name);
  const file = readdirSync(folder).find((next) => /^licen[cs]e/i.test(next));
  if (!file) throw new Error(`The playground bundles ${name}, which has no licence file.`);
  return readFileSync(path.join(folder, file), "utf8");
}

/**
 * @param {string} repository
 * @param {string[]} sources The paths of all that went into the scripts.
 * @param {string} engineNotices
 */
export function writeLicences(repository, sources, engineNotices) {
  const packages = new Set(
    sources.flatMap((source) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(source)?.[1] ?? []),
  );
  const sections = [...packages].sort().map((name) => [name, readPackageLicence(repository, name)]);
  sections.unshift(["Jounce", readFileSync(path.join(repository, "LICENSE"), "utf8")]);
  sections.push(["What games link", engineNotices]);
  return sections
    .map(([title, text]) => `======== ${title} ========\n\n${text.trim()}\n`)
    .join("\n\n");
}
