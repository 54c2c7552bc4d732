import { distance, heightOf, type Point, widthOf } from "../../../scene/index.ts";
import { STILL } from "../../events/motion.ts";
import type { Thing } from "../../events/recording.ts";
import { minBy } from "../../statistics.ts";
import type { Reach } from "./aims.ts";
import type { Controller } from "./controller.ts";
import type { Forecast } from "./forecast.ts";

/** How long the player may come no nearer to a target, and how long it then roams if there is no other. */
const SECONDS = { stuck: 2, roaming: 1.5 };
const LEAST_PROGRESS_PX = 3;

/**
 * Keeps a player from going for one still target for ever. That one may be out of reach, or stay where it is when touched.
 * The player then goes for the others, and after those it roams and comes back from another side.
 */
export class Patience {
  private readonly givenUp = new Set<Thing>();
  private readonly closest = new Map<Thing, number>();
  private progressAt = 0;
  private roaming?: { to: Point; until: number };

  constructor(private readonly controller: Controller) {}

  /** The targets that are worth going for now, or else a place to roam to. */
  choose(player: Reach, all: Forecast[]): Forecast[] | Point {
    const { controller, givenUp, closest } = this;
    const { now } = controller;
    if (this.roaming && now < this.roaming.until) return this.roaming.to;
    const targets = all.filter(({ thing }) => !givenUp.has(thing));
    const nearest = minBy(targets, (target) => distance(target.middle(0), player));
    if (!nearest) return all.length > 0 ? this.roam(player) : [];
    const apartPx = distance(nearest.middle(0), player);
    const isNearer = apartPx < (closest.get(nearest.thing) ?? Number.POSITIVE_INFINITY) - LEAST_PROGRESS_PX;
    if (isNearer || nearest.velocity !== STILL || player.rail) {
      closest.set(nearest.thing, apartPx);
      this.progressAt = now;
    } else if (now - this.progressAt > controller.scenesIn(SECONDS.stuck)) {
      givenUp.add(nearest.thing);
      closest.clear();
    }
    return targets;
  }

  private roam({ bounds }: Reach): Point {
    const { controller } = this;
    const share = () => 0.1 + controller.random() * 0.8;
    const to = { x: bounds.left + share() * widthOf(bounds), y: bounds.bottom + share() * heightOf(bounds) };
    this.roaming = { to, until: controller.now + controller.scenesIn(SECONDS.roaming) };
    this.givenUp.clear();
    return to;
  }
}
