// Plays the mixer's samples as a queue of buffers, each set to start where the last one ends.

/**
 * @typedef {object} JnSpeaker
 * @property {AudioContext} context
 * @property {GainNode} output
 * @property {number} end The frame, on the context's clock, at which the queue runs out.
 * @property {number} lastTime What that clock said at the last poll.
 * @property {number} stuckSeconds For how long it has said so, while claiming to run.
 * @property {boolean} hasRun
 */

const jnAudio = {
  /** @type {JnSpeaker | null} */
  speaker: null,
  /** A stuck context is replaced once for each gesture, since the next may well be stuck too. */
  mayReplace: false,
  longestStuckSeconds: 0.5,
};

/** Creates the AudioContext, replacing any old one. Without Web Audio, the game stays silent. */
function jnCreateSpeaker() {
  jnAudio.speaker?.context.close().catch(() => {});
  jnAudio.speaker = null;
  try {
    const context = new AudioContext();
    const output = context.createGain();
    output.gain.value = 0;
    output.connect(context.destination);
    jnAudio.speaker = { context, output, end: 0, lastTime: 0, stuckSeconds: 0, hasRun: false };
  } catch (error) {
    console.warn("The game has no sound:", error);
  }
}

function jnResumeAudio() {
  const context = jnAudio.speaker?.context;
  if (context && context.state !== "running" && !document.hidden) context.resume().catch(() => {});
}

/** Browsers let sound start during a gesture. After an interruption, iOS may need a new context. */
function jnOnAudioGesture() {
  const { speaker } = jnAudio;
  if (!speaker) return;
  const { state } = speaker.context;
  const stopped = state !== "running" && (speaker.hasRun || state !== "suspended");
  if (stopped || speaker.stuckSeconds > jnAudio.longestStuckSeconds) jnCreateSpeaker();
  jnAudio.mayReplace = true;
  jnResumeAudio();
}

function jnOnAudioVisibility() {
  if (document.hidden) jnAudio.speaker?.context.suspend().catch(() => {});
  jnResumeAudio();
}

function jnOpenAudio() {
  jnCreateSpeaker();
  if (!jnAudio.speaker) return;
  // By default iOS counts Web Audio as ambient sound, which its silent switch mutes.
  if (navigator.audioSession) navigator.audioSession.type = "playback";
  for (const type of ["keydown", "mousedown", "pointerup", "touchend"]) {
    window.addEventListener(type, jnOnAudioGesture, { capture: true, passive: true });
  }
  document.addEventListener("visibilitychange", jnOnAudioVisibility);
}

/** @param {number} seconds Since the last poll. */
function jnPollAudio(seconds) {
  const { speaker } = jnAudio;
  if (!speaker) return 0;
  const { state, currentTime, sampleRate } = speaker.context;
  if (state !== "running") {
    // A gamepad's button counts as a gesture, but sends no event.
    if (navigator.userActivation?.isActive) jnResumeAudio();
    return 0;
  }
  speaker.hasRun = true;
  speaker.stuckSeconds = currentTime === speaker.lastTime ? speaker.stuckSeconds + seconds : 0;
  speaker.lastTime = currentTime;
  if (speaker.stuckSeconds <= jnAudio.longestStuckSeconds) return sampleRate;
  if (jnAudio.mayReplace) {
    jnAudio.mayReplace = false;
    jnCreateSpeaker();
    jnResumeAudio();
  }
  return 0;
}

/**
 * The first frame that the browser cannot be playing yet, as it works a block ahead of its clock.
 * @param {AudioContext} context
 */
function jnFirstFreeFrame({ currentTime, baseLatency, sampleRate }) {
  return Math.ceil((currentTime + (baseLatency || 0.01)) * sampleRate);
}

function jnQueuedAudio() {
  const { speaker } = jnAudio;
  return speaker ? Math.max(speaker.end - jnFirstFreeFrame(speaker.context), 0) : 0;
}

/**
 * @param {number} samples
 * @param {number} frames
 */
function jnQueueAudio(samples, frames) {
  const { speaker } = jnAudio;
  if (!speaker) return;
  const { context, output } = speaker;
  const { sampleRate, currentTime } = context;
  const buffer = context.createBuffer(2, frames, sampleRate);
  for (let channel = 0; channel < 2; channel++) {
    const data = buffer.getChannelData(channel);
    for (let i = 0; i < frames; i++) data[i] = HEAPF32[(samples >>> 2) + 2 * i + channel];
  }
  const first = Math.max(speaker.end, jnFirstFreeFrame(context));
  const ranDry = first > speaker.end;
  speaker.end = first + frames;
  const source = context.createBufferSource();
  source.buffer = buffer;
  source.connect(output);
  source.start(first / sampleRate);

  // The end of the queue always fades out, unless more samples arrive in time to cancel the fade.
  const fadeSeconds = 0.008;
  const fadeIn = ranDry ? first / sampleRate : currentTime;
  const fadeOut = Math.max(speaker.end / sampleRate - fadeSeconds, fadeIn);
  output.gain.cancelScheduledValues(fadeIn);
  output.gain.setTargetAtTime(1, fadeIn, fadeSeconds / 5);
  output.gain.setTargetAtTime(0, fadeOut, fadeSeconds / 5);
}

const jnAudioInternals = {
  $jnAudio: jnAudio,
  $jnCreateSpeaker: jnCreateSpeaker,
  $jnResumeAudio: jnResumeAudio,
  $jnOnAudioGesture: jnOnAudioGesture,
  $jnOnAudioVisibility: jnOnAudioVisibility,
  $jnFirstFreeFrame: jnFirstFreeFrame,
};

addToLibrary({
  ...jnAudioInternals,
  jn_web_open_audio__deps: Object.keys(jnAudioInternals),
  jn_web_open_audio: jnOpenAudio,
  jn_web_poll_audio: jnPollAudio,
  jn_web_queued_audio: jnQueuedAudio,
  jn_web_queue_audio: jnQueueAudio,
});
