import { type Box, boundsOf, contains, grow, overlaps, type Point, type Shape } from "../../../scene/index.ts";
import { placeAt, type Recording, type Thing } from "../../events/recording.ts";
import { segmentsOf } from "../../sight/field.ts";

interface Fixture {
  look: string;
  box: Box;
}

/** A line's own parts, since the box around a long winding one would cover the whole maze. */
function boxesOf(shape: Shape): Box[] {
  if (shape.form !== "line") return [boundsOf(shape)];
  return segmentsOf(shape).map((segment) => grow(segment, Math.max(0.5, shape.lineWidthPx / 2)));
}

/** All that is drawn and has never moved. */
function fixturesIn(recording: Recording, isExempt: (thing: Thing) => boolean): Fixture[] {
  const now = recording.last;
  const things = (recording.shown[now] ?? []).filter((thing) => thing.places.length === 1 && !isExempt(thing));
  return [
    ...things.map((thing) => ({ look: `${thing.latest.shape} ${thing.latest.color}`, box: placeAt(thing, now).box })),
    ...recording.scene(now).shapes.flatMap((shape) => {
      const look = `${shape.form} ${shape.color} ${shape.outline} ${shape.name}`;
      return boxesOf(shape).map((box) => ({ look, box }));
    }),
  ];
}

/** Learns the walls: whatever has once blocked the player is a wall, and so is everything that looks the same. */
export class Walls {
  private readonly looks = new Set<string>();
  /** Places where nothing visible blocked the player, as with a wall that is part of a background image. */
  private bumps: Box[] = [];

  constructor(
    private readonly recording: Recording,
    private readonly isExempt: (thing: Thing) => boolean,
  ) {}

  /** Notes that a player at `place` couldn't get into the space `ahead`. */
  bump(place: Point, ahead: Box, spot: Point): void {
    const fixtures = fixturesIn(this.recording, this.isExempt);
    const floor = new Set(fixtures.filter(({ box }) => contains(box, place)).map(({ look }) => look));
    const found = fixtures.filter(({ look, box }) => overlaps(box, ahead) && !floor.has(look) && !this.looks.has(look));
    for (const { look } of found) this.looks.add(look);
    if (found.length === 0) this.bumps.push(grow({ left: spot.x, right: spot.x, bottom: spot.y, top: spot.y }, 1));
  }

  /** A bump may have been a key that the game missed, and may close the only way. */
  forgetBumps(): void {
    this.bumps = [];
  }

  boxes(): Box[] {
    const drawn = this.looks.size > 0 ? fixturesIn(this.recording, this.isExempt) : [];
    return [...drawn.filter(({ look }) => this.looks.has(look)).map(({ box }) => box), ...this.bumps];
  }
}
