import { actorsIn, type RuleEvent } from "../../../rubric/rules/phrases.ts";
import { isMover } from "../../events/motion.ts";
import { type Cast, roleOf } from "../../events/named-things.ts";
import { placeAt, type Role } from "../../events/recording.ts";
import { nearestSide, SIDES } from "../../sight/space.ts";
import type { Weapon } from "./controls.ts";
import type { Measured } from "./measure.ts";
import type { Tactic } from "./pilot.ts";
import { findWalking } from "./wayfinder.ts";

/** A tactic, and the player that follows it. */
export interface Approach {
  tactic: Tactic;
  player: number;
}

/**
 * The ways in which an event might be brought about, the likeliest first. They follow from the controls, not from a
 * genre.
 */
export function approachesTo(
  event: RuleEvent,
  measured: Measured,
  cast: Cast,
): { approaches: Approach[]; mayComeByWaiting: boolean } {
  const { idle, trials, weapons, players } = measured;
  const named = actorsIn(event).map((name) => roleOf(cast, name));
  const fires = ({ button }: Weapon, role: Role) =>
    trials.some((trial) => trial.button === button && trial.recording.thingsOf(role).some(isMover));
  const isFired = (role: Role) =>
    role.player === undefined && !idle.thingsOf(role).some(isMover) && weapons.some((weapon) => fires(weapon, role));
  const shot = named.find(isFired) ?? [...cast.roles.values()].find(isFired);
  const shooter = weapons.find((weapon) => shot && fires(weapon, shot))?.player ?? 0;
  const isDuel = named.some(isFired) && named.some((role) => role.player !== undefined && role.player !== shooter);
  const player = isDuel ? shooter : named.find((role) => role.player !== undefined)?.player;
  const isFree = (role: Role) => role.player === undefined && !isFired(role);
  const moves = (role: Role) => idle.thingsOf(role).some(isMover);
  const targets = [...new Set([...named, ...cast.roles.values()])].filter(isFree);
  const takesClicks =
    idle.scene(idle.last).controls.clicks &&
    (players.length === 0 ||
      !trials.some(({ button }) => "click" in button && weapons.some((weapon) => weapon.button === button)));

  const walking = findWalking(measured, player ?? 0);
  /** Where there may be walls, the way around them is tried too, and first if the player starts beside one. */
  const meet = (target: Role): Tactic[] => {
    const straight: Tactic = { do: "meet", target };
    if (!walking) return [straight];
    const around: Tactic = { do: "seek", target };
    return walking.isHemmedIn ? [around, straight] : [straight, around];
  };
  const rivals = [...cast.roles.values()].filter((role) => role.player !== undefined && role.player !== shooter);
  const shots =
    weapons.length > 0 ? [...targets, ...rivals].slice(0, 2).map((target): Tactic => ({ do: "shoot", target })) : [];
  const clicks = takesClicks ? targets.slice(0, 2).map((target): Tactic => ({ do: "click", target })) : [];
  // Go for moving targets first: a still one, such as a brick, is often hit by a ball that the player keeps in play.
  const meetings = [...targets.filter(moves), ...targets.filter((role) => !moves(role))].slice(0, 3).flatMap(meet);
  const [avoid, random] = [{ do: "avoid" }, { do: "random" }] as const;
  const anyPlay: Tactic[] =
    players.length === 0 ? [...clicks, { do: "wait" }] : [...shots, ...meetings, avoid, ...clicks, random];

  function choose(): Tactic[] {
    const [first] = named;
    const other = named.find(isFree);
    if (event.form === "click A" && first) return [{ do: "click", target: first }];
    if (players.length === 0) return anyPlay;
    if (event.form === "A touches B" && event.actor === event.other && player !== undefined) {
      return targets.slice(0, 2).map((target) => ({ do: "coil", target }));
    }
    if (event.form === "A touches B" && isDuel)
      return named.filter((role) => !isFired(role)).map((target) => ({ do: "shoot", target }));
    if (event.form === "A touches B" && named[1] && named.every((role) => role.player !== undefined))
      return [...meet(named[1]), random];
    if (event.form === "A touches B" && other && player !== undefined)
      return [...meet(other), ...shots.slice(0, 1), random];
    if (event.form === "A touches B" && other && named.some(isFired)) return [{ do: "shoot", target: other }, random];
    if (event.form === "A passes B") return named.some(isFired) ? [{ do: "fire" }] : [avoid, ...meetings.slice(0, 1)];
    if (event.form === "A reaches SIDE" || event.form === "A leaves") {
      const sides = "side" in event ? [event.side] : SIDES;
      // A player that goes by itself may get there unsteered, through things that a push would try to avoid.
      const waits: Tactic[] = players[player ?? -1]?.drifts ? [{ do: "wait" }] : [];
      if (player !== undefined) return [...sides.map((side): Tactic => ({ do: "push", side })), ...waits];
      if (first && isFired(first)) return [{ do: "fire" }, random];
      const homes = (idle.shown[0] ?? [])
        .filter((thing) => thing.player !== undefined)
        .map((thing) => nearestSide(placeAt(thing, 0), idle.field));
      if (sides.some((side) => homes.includes(side))) return [avoid, ...meetings.slice(0, 1)];
      return [...meetings.slice(0, 1), avoid];
    }
    const isLoss = event.form === "game ends" || event.form.startsWith("N falls") || event.form === "N is AMOUNT";
    return isLoss ? [...meetings, avoid, { do: "wait" }, ...shots, random] : anyPlay;
  }

  const nearestPlayer =
    "side" in event
      ? (idle.shown[0] ?? []).find(
          (thing) => thing.player !== undefined && nearestSide(placeAt(thing, 0), idle.field) === event.side,
        )?.player
      : undefined;
  const isByPlayer =
    named.some(isFired) ||
    event.form === "click A" ||
    (named.length > 0 && named.every((role) => role.player !== undefined));
  return {
    approaches: choose().map((tactic) => ({
      tactic,
      player: player ?? nearestPlayer ?? (tactic.do === "shoot" ? shooter : 0),
    })),
    mayComeByWaiting: !isByPlayer && event.form !== "A vanishes" && !event.form.startsWith("N rises"),
  };
}

/** The ways to keep a game going: by keeping clear of things, or by meeting one of them. */
export function ordinaryApproaches(effect: RuleEvent, measured: Measured, cast: Cast): ReturnType<typeof approachesTo> {
  const { approaches } = approachesTo({ form: "game goes on" }, measured, cast);
  const isAvoiding = ({ tactic }: Approach) => tactic.do === "avoid" || tactic.do === "wait";
  const others = approaches.filter((approach) => !isAvoiding(approach) && approach.tactic.do !== "random");
  // Whether one thing follows another shows only when that one moves about.
  const roaming = "other" in effect ? approaches.filter(({ tactic }) => tactic.do === "random") : [];
  return { approaches: [...roaming, ...approaches.filter(isAvoiding), ...others], mayComeByWaiting: false };
}
