export const EXIT_CODE = {
  done: 0,
  /** It ran, and the result is below what was asked for. */
  belowBar: 1,
  /** Bad usage or a bad rubric. */
  usage: 2,
  /** Playmark's own failure. */
  failure: 3,
  /** As a shell reports a command that Ctrl-C ended. */
  interrupted: 130,
  /** The reader of stdout went away, as `head` does. */
  brokenPipe: 141,
  terminated: 143,
} as const;
