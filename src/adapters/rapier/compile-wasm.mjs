// compile-wasm.mjs BITCODE OBJECT [LIST]: optimises and compiles the unoptimised LLVM bitcode of a
// whole Rust program, without the functions that LIST names. docs/building.md has the reasons.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

// Only Rust's own LLVM is sure to read what rustc writes.
const libraries = execFileSync(process.env.RUSTC ?? "rustc", ["--print=target-libdir"], { encoding: "utf8" });
const tools = path.join(libraries.trim(), "../bin");

const OPTIMISE = [
  // A panic aborts, so nothing unwinds: `lower-invoke` drops the standard library's code for that.
  "-passes=globaldce,function(lower-invoke),default<O3>,mergefunc",
  // Leaving loops as they are makes the download smaller, and costs no time.
  "-vectorize-loops=false",
  "-unroll-runtime=false",
  "-unroll-allow-partial=false",
];

/** @type {(message: string) => never} */
function fail(message) {
  console.error(message);
  process.exit(1);
}

/**
 * @param {string} tool
 * @param {string[]} options
 * @param {Buffer | string} input
 */
function run(tool, options, input) {
  const program = path.join(tools, tool);
  if (!fs.existsSync(program)) fail(`${program} is missing. Run: rustup component add llvm-tools`);
  return execFileSync(program, [...options, "-"], { input, maxBuffer: Infinity, stdio: ["pipe", "pipe", "inherit"] });
}

/**
 * Each symbol's name in Rust, without the number that tells two crates' copies of it apart.
 * @param {Buffer} bitcode
 */
function demangle(bitcode) {
  const [symbols, names] = ["--no-demangle", "--demangle"].map((option) =>
    String(run("llvm-nm", ["--no-sort", "--just-symbol-name", option], bitcode)).split("\n"),
  );
  return new Map(symbols.map((symbol, i) => [symbol, names[i].replace(/ \(\.\d+\)$/, "")]));
}

/**
 * A new body, in LLVM's assembly, for each function that `pattern` names, and what that body needs.
 * @typedef {{pattern: string, body: string, declaration?: string}} Replacement
 */

/** @type {Replacement} */
const SQUARE_ROOT = {
  // libm works a root out with integers, and wasm has an instruction. Both round correctly.
  pattern: "libm::math::sqrt::sqrtf",
  body: "%root = call float @llvm.sqrt.f32(float %0)\n ret float %root",
};

/**
 * The traps call src/dropped.rs.
 * @param {string} list
 * @returns {Replacement[]}
 */
function readTraps(list) {
  const patterns = fs.readFileSync(list, "utf8").match(/^[^#\s].*/gm) ?? [];
  return patterns.map((pattern, i) => ({
    pattern,
    body: `call void @jn_reached_dropped_code(ptr @dropped.${i}, i32 ${pattern.length})\n unreachable`,
    declaration: `@dropped.${i} = private constant [${pattern.length} x i8] c"${pattern}"`,
  }));
}

/**
 * Gives LLVM's assembly. A pattern that matches nothing is out of date, and stops the build.
 * @param {Buffer} bitcode
 * @param {Replacement[]} replacements
 */
function replaceBodies(bitcode, replacements) {
  const names = demangle(bitcode);
  const rules = replacements.map((replacement) => {
    const expression = replacement.pattern.replace(/[^\w*]/g, "\\$&").replaceAll("*", ".*");
    return { ...replacement, expression: new RegExp(`^${expression}$`) };
  });
  const unmatched = new Set(rules);
  const assembly = String(run("llvm-dis", [], bitcode)).replace(
    /^(define [^@]*@"?([^"(]+).*)[^]*?^}$/gm,
    (definition, heading, symbol) => {
      const matches = rules.filter(({ expression }) => expression.test(names.get(symbol) ?? symbol));
      for (const rule of matches) unmatched.delete(rule);
      return matches.length > 0 ? `${heading}\n ${matches[0].body}\n}` : definition;
    },
  );
  if (unmatched.size > 0) fail(Array.from(unmatched, ({ pattern }) => `No function matches ${pattern}`).join("\n"));
  return [assembly, ...rules.map(({ declaration }) => declaration)].join("\n");
}

const [input, object, list] = process.argv.slice(2);
const reachable = run("opt", ["-strip-debug", "-passes=globaldce"], fs.readFileSync(input));
const kept = replaceBodies(reachable, [SQUARE_ROOT, ...(list ? readTraps(list) : [])]);
run("llc", ["-O3", "-filetype=obj", "-o", object], run("opt", OPTIMISE, kept));
