/** What the command asks of a page, in request.js. */
interface JounceRequest {
  /** For the game's `main`. */
  flags: string[];
  /** The text of a replay to play from its start. */
  replay?: string;
  /** The tick to skip to. */
  seek?: number;
  /** Whether to send the recording to the command. */
  records?: boolean;
  /** The screenshot to take. */
  shot?: { width: number; height: number; tick: number };
}

declare const jnRequest: JounceRequest;
