import { dot, isMover, velocityAt } from "../../events/motion.ts";
import { placeAt, type Role } from "../../events/recording.ts";
import { minus } from "../../sight/space.ts";
import type { Controller } from "./controller.ts";
import type { Measured } from "./measure.ts";
import { Pilot, type Tactic } from "./pilot.ts";

/**
 * The pilots of one attempt. In a game for several players, the leader follows the tactic, and each of the others keeps
 * play going by meeting what comes at it. One is steered at a time, so that no key of one gets in the way of another's.
 */
export class Crew {
  readonly leader: Pilot;
  private readonly partners = new Map<number, Pilot>();
  private readonly target: Role | undefined;
  private current: Pilot;

  constructor(
    private readonly controller: Controller,
    measured: Measured,
    { tactic, player, roles }: { tactic: Tactic; player: number; roles: Role[] },
  ) {
    const free = roles.filter((role) => role.player === undefined);
    this.leader = new Pilot(controller, measured, tactic, free, player);
    this.current = this.leader;
    const target = free.find((role) => measured.idle.thingsOf(role).some(isMover));
    this.target = target;
    if (!target || (tactic.do !== "meet" && tactic.do !== "avoid")) return;
    for (const { player: other } of roles) {
      if (other === undefined || other === player) continue;
      this.partners.set(other, new Pilot(controller, measured, { do: "meet", target }, free, other));
    }
  }

  release(): void {
    this.current.release();
  }

  step(): Promise<void> {
    const next = this.findPartnerInNeed() ?? this.leader;
    if (next !== this.current) this.release();
    this.current = next;
    return next.step();
  }

  private findPartnerInNeed(): Pilot | undefined {
    const { recording, now } = this.controller;
    const [coming] = this.target && this.partners.size > 0 ? recording.shownOf(this.target, now) : [];
    const players = recording.shown[now]?.filter(({ player }) => player !== undefined) ?? [];
    const leader = players.find(({ player = -1 }) => !this.partners.has(player));
    if (!coming || !leader) return undefined;
    const [home, velocity] = [placeAt(leader, 0), velocityAt(coming, now)];
    // The partner to steer is the one towards whose side of the field the target is moving.
    const partner = players.find((thing) => dot(minus(placeAt(thing, 0), home), velocity) > 0);
    return this.partners.get(partner?.player ?? -1);
  }
}
