// Builds again on each save, and says what went wrong.
import { BuildError, Refusal } from "./errors.mjs";
import { changesIn } from "./folder.mjs";

/**
 * Yields the product of each build, or its errors.
 * @template {{messages: string}} Product
 * @param {string} folder
 * @param {() => Promise<Product>} build
 * @returns {AsyncGenerator<{product?: Product, errors: string}>}
 */
export async function* rebuildOnChange(folder, build) {
  let hasBuilt = false;
  let printed = "";
  // eslint-disable-next-line no-unused-vars
  for await (const _ of changesIn(folder)) {
    /** @type {Product | undefined} */
    let product;
    let errors = "";
    try {
      product = await build();
      hasBuilt = true;
    } catch (error) {
      // A file may vanish in the middle of a build, as when Git switches branches.
      const isPassing = error instanceof BuildError || error instanceof Refusal || (error instanceof Error && "syscall" in error);
      if (!isPassing) throw error;
      errors = `${error.message.trimEnd()}\n`;
    }
    const report = product?.messages ?? `${errors}The build failed${hasBuilt ? ", so the old one goes on" : ""}. Save again to retry.\n`;
    // Repeats are left out, since printing to a watched file would start another build.
    if (report !== printed) process.stderr.write(report);
    printed = report;
    yield { product, errors };
  }
}
