// The two ways in which a command ends badly. Any other error is a bug, or comes from the system.

/** Bad usage, a bad file or a missing tool: exit status 2. The message says what to do. */
export class Refusal extends Error {}

/** The game does not build: exit status 1. The message is the compiler's or the linker's text. */
export class BuildError extends Error {}
