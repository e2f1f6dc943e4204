/** What the command asks of a page, in request.js. */
interface JounceRequest {
  /** For the game's `main`. */
  flags: string[];
  /** The text of a replay to play from its start. */
  replay?: string;
  /** The tick to skip to. */
  seek?: number;
  /** Whether to go on to the replay's end without checking it, and then let the player play. */
  resumes?: boolean;
  /** Whether to send the recording to the command. */
  records?: boolean;
  /** Of a screenshot, in pixels. */
  size?: [number, number];
}

declare const jnRequest: JounceRequest;
