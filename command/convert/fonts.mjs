// Rewrites a WOFF2 font, or one with CFF outlines, as TrueType. Its other tables, such as kerning, stay as they are.
import { loadOpentype } from "./libraries.mjs";
import { BadFile, checkSize, MIB, withTimeLimit } from "./limits.mjs";
import { writeGlyph } from "./outlines.mjs";

const MAX_FILE_BYTES = 32 * MIB;
const [DIRECTORY_START, ENTRY_SIZE] = [12, 16];
const TRUETYPE = 0x00010000;

/** @param {Buffer} file */
const markOf = (file) => file.toString("latin1", 0, 4);

/** @param {Buffer} file */
export const isConvertibleFont = (file) => ["OTTO", "wOF2"].includes(markOf(file));

/** @param {Buffer} file */
async function unpackWoff2(file) {
  checkSize("the unpacked font", file.readUInt32BE(16), MAX_FILE_BYTES);
  const { default: decompress } = await import("woff2-encoder/decompress");
  return Buffer.from(await decompress(file));
}

/**
 * @param {Buffer} file
 * @returns {Map<string, Buffer>} By tag.
 */
function readTables(file) {
  const tables = new Map();
  let total = 0;
  for (let i = 0; i < file.readUInt16BE(4); i++) {
    const entry = file.subarray(DIRECTORY_START + i * ENTRY_SIZE);
    const [offset, size] = [entry.readUInt32BE(8), entry.readUInt32BE(12)];
    if (offset + size > file.length) throw new BadFile(`the font's ${markOf(entry).trim()} table is cut short`);
    checkSize("the font", (total += size), MAX_FILE_BYTES);
    tables.set(markOf(entry), file.subarray(offset, offset + size));
  }
  return tables;
}

/**
 * Only the engine reads the result, so it has no checksums or hints for searching.
 * @param {Map<string, Buffer>} tables
 */
function writeTables(tables) {
  const directory = Buffer.alloc(DIRECTORY_START + tables.size * ENTRY_SIZE);
  directory.writeUInt32BE(TRUETYPE);
  directory.writeUInt16BE(tables.size, 4);
  /** @type {Buffer[]} */
  const parts = [directory];
  let offset = directory.length;
  for (const [index, [tag, table]] of [...tables].sort(([a], [b]) => (a < b ? -1 : 1)).entries()) {
    const entry = directory.subarray(DIRECTORY_START + index * ENTRY_SIZE);
    entry.write(tag, "latin1");
    entry.writeUInt32BE(offset, 8);
    entry.writeUInt32BE(table.length, 12);
    const padding = Buffer.alloc(-table.length & 3);
    parts.push(table, padding);
    offset += table.length + padding.length;
  }
  checkSize("the font, as TrueType,", offset, MAX_FILE_BYTES);
  return Buffer.concat(parts);
}

/**
 * @param {any} font As opentype.js has parsed it.
 * @returns {{glyf: Buffer, loca: Buffer}}
 */
function writeOutlines(font) {
  const glyphs = [];
  const loca = Buffer.alloc(4 * (font.glyphs.length + 1));
  for (let i = 0, size = 0; i < font.glyphs.length; i++) {
    glyphs.push(writeGlyph(font.glyphs.get(i).path.commands));
    checkSize("the font, as TrueType,", (size += glyphs[i].length), MAX_FILE_BYTES);
    loca.writeUInt32BE(size, 4 * (i + 1));
  }
  return { glyf: Buffer.concat(glyphs), loca };
}

/** @param {Buffer} file */
async function replaceCff(file) {
  const tables = readTables(file);
  // The parser is given only what it needs, so that a table that it cannot read does no harm.
  const needed = ["CFF ", "CFF2", "OS/2", "cmap", "fvar", "head", "hhea", "hmtx", "maxp", "name", "post"];
  const outlinesOnly = writeTables(new Map([...tables].filter(([tag]) => needed.includes(tag))));
  outlinesOnly.write("OTTO");
  const opentype = await loadOpentype();
  const { glyf, loca } = withTimeLimit(() => writeOutlines(opentype.parse(new Uint8Array(outlinesOnly).buffer)));

  const head = Buffer.from(tables.get("head") ?? []);
  head.writeUInt16BE(1, 50); // `loca` has offsets of 32 bits.
  const maxp = Buffer.alloc(32);
  maxp.writeUInt32BE(TRUETYPE);
  maxp.writeUInt16BE(loca.length / 4 - 1, 4);
  for (const tag of ["CFF ", "CFF2", "VORG"]) tables.delete(tag);
  return writeTables(tables.set("glyf", glyf).set("loca", loca).set("head", head).set("maxp", maxp));
}

/** @param {Buffer} file */
export async function convertFont(file) {
  checkSize("the font's file", file.length, MAX_FILE_BYTES);
  const unpacked = markOf(file) === "wOF2" ? await unpackWoff2(file) : file;
  return markOf(unpacked) === "OTTO" ? replaceCff(unpacked) : unpacked;
}
