/**
 * The tracker: it turns what a driver reports into scenes, and it alone decides which paint is which actor.
 *
 *   shapes ─► marks ─► things, scenery or erasers ─► less what is painted over ─► figures ─► matched with the last picture's
 *
 * Actors that the game's library keeps, such as turtles, pass through with their own ids.
 */
import {
  type Actor,
  type GameWindow,
  heightOf,
  type Item,
  type PictureChange,
  type Scene,
  type SceneChange,
  type Shape,
  type Text,
  World,
  widthOf,
} from "../../../scene/index.ts";
import { groupBy } from "../../statistics.ts";
import { isPaintedOut } from "./camouflage.ts";
import { passOnPoses, withoutCopies } from "./copies.ts";
import { withEmojiAsPicture } from "./emoji.ts";
import { splitAtGaps } from "./gaps.ts";
import { joinActors } from "./joined.ts";
import { joinLines } from "./line-figures.ts";
import { asCells, moveMark, type PaintMark, readMark } from "./marks.ts";
import { match } from "./matching.ts";
import { Mosaics } from "./mosaics.ts";
import { findShowingThings } from "./painted-over.ts";
import { type Figure, Parts } from "./parts.ts";
import { Reprints } from "./reprints.ts";
import { isShortStroke, Scenery } from "./scenery.ts";
import { lookOfPart, TrackedThing } from "./thing.ts";

/** Far above the ids that a driver gives. */
const FIRST_ID = 1_000_000_001;
/** Of a heap of paint that is never cleared, only the top is looked at. */
const MAX_MARKS = 5000;

export class Tracker {
  private readonly world = new World();
  private readonly scenery = new Scenery();
  private readonly parts = new Parts();
  private readonly mosaics = new Mosaics();
  private readonly reprints = new Reprints();
  private readonly marks = new Map<number, PaintMark>();
  private things = new Map<string, TrackedThing[]>();
  /** The actors and the scenery that the tracker has put in the scene, with what each was made from. */
  private shown = new Map<number, Figure>();
  /** The library's actors that have taken the colour of the background. */
  private readonly paintedOut = new Set<number>();
  /** Strokes of a wide pen that were seen to grow longer, and so are trails and not bars. */
  private readonly growingLines = new Set<number>();
  private groups: readonly number[][] = [];
  private lastJoin: { from: readonly Actor[]; to: readonly Actor[] } | undefined;
  private hasOwnActors = false;
  private pictures = 0;
  private nextId = FIRST_ID;

  see(change: SceneChange): Scene {
    const window = change.window ?? this.world.scene.window;
    for (const picture of change.skipped ?? []) this.take(picture, window);
    this.take(change, window);
    const scene = this.world.advance(change);
    return this.groups.length > 0 ? { ...scene, actors: this.joined(scene.actors) } : scene;
  }

  /** From now on, the actors in each group of ids are seen as one. */
  seeAsOne(groups: readonly number[][]): void {
    this.groups = groups;
  }

  private joined(actors: readonly Actor[]): readonly Actor[] {
    if (this.lastJoin?.from !== actors) this.lastJoin = { from: actors, to: joinActors(actors, this.groups) };
    return this.lastJoin.to;
  }

  /** Readies an actor for being put elsewhere, and gives the id by which the driver knows it. */
  stage(id: number): number {
    const thing = [...this.things.values()].flat().find((each) => each.id === id);
    if (thing) thing.isStaged = true;
    return thing?.figure.shape.id ?? id;
  }

  private take({ set = [], move = [], turn, remove = [] }: PictureChange, window: GameWindow): void {
    this.pictures += 1;
    this.hasOwnActors ||= set.some(({ kind }) => kind === "actor");
    let isRepainted = window.background !== this.world.scene.window.background;
    const passed = { set: [] as Item[], move: [] as number[], turn };
    // The newest go first, so that a pile of reprints is taken off from its top.
    for (const id of remove.toReversed()) {
      isRepainted = this.marks.delete(id) || isRepainted;
      this.shown.delete(id);
      this.removeText(id);
    }
    this.world.edit({ remove });
    for (const given of set) {
      const item = withEmojiAsPicture(given);
      // One label may show words and an emoji by turns.
      if (item !== given) {
        this.removeText(item.id);
        this.world.edit({ remove: [item.id] });
      } else if (item.kind === "text") isRepainted = this.marks.delete(item.id) || isRepainted;
      if (item.kind === "shape") isRepainted = this.takeShape(item) || isRepainted;
      if (item.kind === "actor") passed.set.push(this.asSeen(item));
      else if (item.kind === "text") this.setText(item);
      else if (item.retained) passed.set.push(item);
    }
    for (let at = 0; at + 2 < move.length; at += 3) {
      const [id, x, y] = [move[at], move[at + 1], move[at + 2]] as [number, number, number];
      const mark = this.marks.get(id);
      const moved = mark && moveMark(mark, x, y, this.pictures);
      if (moved) this.marks.set(id, moved);
      else passed.move.push(id, x, y);
      if (moved?.shape.retained) passed.set.push(moved.shape);
      isRepainted ||= moved !== undefined;
      // An actor that was hidden for having the background's colour is shown again when it moves, as it is still in
      // play.
      const hidden = this.paintedOut.delete(id) ? this.world.findActor(id) : undefined;
      if (hidden) passed.set.push({ ...hidden, visible: true });
    }
    this.world.edit(passed);
    if (isRepainted && this.marks.size + this.shown.size > 0) this.repaint(window);
  }

  private setText(text: Text): void {
    this.removeText(text.id);
    const covered = this.reprints.add(text);
    this.world.edit({ set: [text], remove: covered && [covered.id] });
  }

  private removeText(id: number): void {
    const uncovered = this.reprints.remove(id);
    if (uncovered) this.world.edit({ set: [uncovered] });
  }

  /**
   * Records a shape, and returns whether the things must be worked out again. Pen trails, drawn by thousands, are
   * skipped.
   */
  private takeShape(shape: Shape): boolean {
    // Where the library has actors of its own, a retained shape with no call site is never a thing.
    if (this.hasOwnActors && shape.retained && shape.site === undefined) return this.marks.delete(shape.id);
    const [was, mark] = [this.marks.get(shape.id), readMark(shape, this.pictures)];
    if (shape.retained && shape.form === "line") {
      if (was && (was.width !== mark.width || was.height !== mark.height)) this.growingLines.add(shape.id);
      // Where there is no turtle to have left it, a short line may be a shot, and a wide one a chain.
      const mayBeThing = !this.hasOwnActors && (Array.isArray(asCells(mark)) || isShortStroke(mark));
      if (!mayBeThing && (mark.form === "line" || this.growingLines.has(shape.id))) return this.marks.delete(shape.id);
    }
    if (was?.place === mark.place && was.color === mark.color) mark.drawnAt = was.drawnAt;
    else if (was && was.width === mark.width && was.height === mark.height) {
      mark.shift = { x: mark.x - was.x, y: mark.y - was.y };
    }
    this.marks.set(shape.id, mark);
    return true;
  }

  private asSeen(actor: Actor): Actor {
    const was = this.world.findActor(actor.id);
    const staysOut =
      this.paintedOut.delete(actor.id) && was?.color === actor.color && was.x === actor.x && was.y === actor.y;
    if (!actor.visible || !was || !(staysOut || isPaintedOut(was, actor, this.world.scene))) return actor;
    this.paintedOut.add(actor.id);
    return { ...actor, visible: false };
  }

  private repaint(window: GameWindow): void {
    const drawn = [...this.marks.values()].sort((a, b) => a.shape.layer - b.shape.layer);
    const marks = this.mosaics.join(joinLines(drawn.slice(-MAX_MARKS).flatMap(asCells)));
    const roles = this.scenery.sort(marks, window);
    const showing = findShowingThings(marks, roles, ({ site }) => this.scenery.isBoard(site));
    const things = this.follow(this.parts.join(splitAtGaps(showing, marks, roles)), window);
    const [old, set] = [this.shown, [] as Item[]];
    this.shown = new Map();
    for (const [at, mark] of marks.entries()) {
      if (roles[at] !== "scenery" || mark.shape.retained) continue;
      if (old.get(mark.shape.id) !== mark) set.push(mark.shape);
      this.shown.set(mark.shape.id, mark);
    }
    for (const thing of withoutCopies(things, this.listKeptActors(things))) {
      if (!isSameFigure(old.get(thing.id), thing.figure)) set.push(thing.toActor());
      this.shown.set(thing.id, thing.figure);
    }
    this.world.edit({ set, remove: [...old.keys()].filter((id) => !this.shown.has(id)) });
  }

  /** The thing that each figure is, in the order of drawing. */
  private follow(figures: Figure[], { view }: GameWindow): TrackedThing[] {
    const groupOf = ({ site, color }: Figure): string => (this.scenery.isBoard(site) ? `${site} ${color}` : `${site}`);
    const matched = match(this.things, groupBy(figures, groupOf));
    passOnPoses([...this.things.values()].flat(), matched);
    const jumpPx = Math.min(widthOf(view), heightOf(view)) / 2;
    const things = figures.map((figure) => {
      const thing = matched.get(figure);
      thing?.follow(figure, jumpPx);
      return thing ?? new TrackedThing(this.nextId++, figure, groupOf(figure));
    });
    this.things = groupBy(things, ({ figure }) => groupOf(figure));
    return things;
  }

  /** The library's own actors, where one of `things` may be a stamp of theirs. */
  private listKeptActors(things: TrackedThing[]): Actor[] {
    const hasStamps = things.some(({ figure }) => figure.shape.retained);
    return hasStamps ? this.world.listActors().filter(({ visible, id }) => visible && id < FIRST_ID) : [];
  }
}

function isSameFigure(was: Figure | undefined, now: Figure): boolean {
  if (was?.place !== now.place || was.color !== now.color || was.shape.name !== now.shape.name) return false;
  const isSamePath =
    was.form === now.form && (now.form !== "polygon" || was.shape.points.join() === now.shape.points.join());
  return (
    isSamePath &&
    was.isFilled === now.isFilled &&
    was.parts?.map(lookOfPart).join() === now.parts?.map(lookOfPart).join()
  );
}
