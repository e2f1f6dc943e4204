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
  /** The pictures that `jounce mcp` wants. Each is a `jn_photo` as text. */
  photos?: { width: number; height: number; lines: string[] };
}

declare const jnRequest: JounceRequest;

/** A development page that also links the kit's library "photos". */
interface JouncePhotoModule extends JounceModule {
  _jn_web_take_photo(text: number): number;
}
