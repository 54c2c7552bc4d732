import type { Evidence, Replay } from "../report/report.ts";
import { EMPTY_SCENE, type SceneChange, type ShownScene } from "../scene/index.ts";
import { diffScenes } from "../scene/scene-diff.ts";
import type { Playthrough } from "./playthrough.ts";

const ALL_CLIPS_BYTES = 230_000;
/** Fixed, so that the size of the other clips tells nothing of a hidden check's result. */
const HIDDEN_CLIP_BYTES = 12_000;
const FAILED = { share: 4, before: 240, after: 20 };
const PASSED = { share: 1, before: 40, after: 5 };
const TRACKING_HINTS = new Set(["site", "paintedKind", "followsObject", "sameCall", "retained"]);
const HINTS_AND_SOURCE = new Set([...TRACKING_HINTS, "source"]);

export interface Moment {
  /** Becomes the id of its replay. */
  name: string;
  passed: boolean;
  hidden: boolean;
  evidence: Evidence;
}

interface Compacted {
  change: SceneChange;
  bytes: number;
  /** The part of `bytes` that tells of pictures. */
  pictureBytes: number;
}

/** A copy with its numbers rounded to hundredths, and without the fields that are `unwanted`. */
function shorten(value: unknown, unwanted: ReadonlySet<string>): unknown {
  if (typeof value === "number") return Math.round(value * 100) / 100 || 0;
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((each) => shorten(each, unwanted));
  const copy: Record<string, unknown> = {};
  for (const [key, field] of Object.entries(value)) {
    if (field !== undefined && !unwanted.has(key)) copy[key] = shorten(field, unwanted);
  }
  return copy;
}

export function compact(change: SceneChange): Compacted {
  // A picture's place is a share of its item's box, and would be too coarse if it were rounded.
  const { pictures, ...rest } = change;
  const short = shorten(rest, change.errors || change.program ? TRACKING_HINTS : HINTS_AND_SOURCE) as SceneChange;
  const pictureBytes = pictures ? JSON.stringify(pictures).length : 0;
  return {
    change: pictures ? { ...short, pictures } : short,
    bytes: JSON.stringify(short).length + pictureBytes,
    pictureBytes,
  };
}

/** The scenes around one moment: as many before it as the bytes allow, and a few after. */
function clip({ scenes, paint }: Playthrough, at: number, span: typeof FAILED, maxBytes: number) {
  const earliest = Math.min(at, Math.max(1, at - span.before));
  const latest = Math.min(scenes.length - 1, at + span.after);
  const shown = paint.findScenes(earliest, latest) ?? scenes.slice(earliest, latest + 1);
  const sceneAt = (index: number) => shown[index - earliest] as ShownScene;
  const step = (index: number) => compact(diffScenes(sceneAt(index - 1), sceneAt(index)));
  const whole = (index: number) => compact(diffScenes(EMPTY_SCENE, sceneAt(index)));
  let { bytes, pictureBytes } = whole(at);
  const changes: SceneChange[] = [];
  const fits = (next: Compacted, share: number): boolean => {
    // Pictures have a byte budget of their own, so that they don't shorten a game's replays.
    const pictureRoom = Math.min(maxBytes, pictureBytes + next.pictureBytes);
    if (bytes + next.bytes > maxBytes * share + pictureRoom) return false;
    bytes += next.bytes;
    pictureBytes += next.pictureBytes;
    return true;
  };
  let first = at;
  for (; first > earliest; first--) {
    const next = step(first);
    if (!fits(next, 0.9)) break;
    changes.unshift(next.change);
  }
  for (let index = at + 1; index <= latest; index++) {
    const next = step(index);
    if (!fits(next, 1)) break;
    changes.push(next.change);
  }
  return { first, changes: [whole(first).change, ...changes] };
}

/** Cuts a replay for each moment out of its playthrough, and gives the evidence that points into those replays. */
export function cutReplays(
  moments: Moment[],
  playthroughs: ReadonlyMap<string, Playthrough>,
): { replays: Replay[]; evidence: Map<string, Evidence> } {
  const spanOf = (moment: Moment) => (moment.passed ? PASSED : FAILED);
  const shares = moments.reduce((sum, moment) => sum + (moment.hidden ? 0 : spanOf(moment).share), 0);
  const replays: Replay[] = [];
  const evidence = new Map<string, Evidence>();
  for (const moment of moments) {
    const { replay, frame, ...rest } = moment.evidence;
    const playthrough = playthroughs.get(replay ?? "");
    if (!playthrough || frame === undefined || playthrough.scenes[frame]?.window.state === "unopened") {
      evidence.set(moment.name, rest);
      continue;
    }
    const at = Math.max(0, Math.min(frame, playthrough.scenes.length - 1));
    const maxBytes = moment.hidden ? HIDDEN_CLIP_BYTES : (ALL_CLIPS_BYTES * spanOf(moment).share) / shares;
    const { first, changes } = clip(playthrough, at, spanOf(moment), maxBytes * 0.8);
    const inputs = playthrough.inputs
      .filter((input) => input.frame > first && input.frame < first + changes.length)
      .map((input) => ({ ...input, frame: input.frame - first }));
    // The pointer is still where it was last put before the clip.
    const pointer = playthrough.inputs.findLast((input) => input.at && input.frame <= first);
    if (pointer) inputs.unshift({ frame: 0, kind: "pointer", text: "", at: pointer.at });
    replays.push({ id: moment.name, title: playthrough.setup.title, changes, inputs });
    evidence.set(moment.name, { ...rest, replay: moment.name, frame: at - first });
  }
  return { replays, evidence };
}
