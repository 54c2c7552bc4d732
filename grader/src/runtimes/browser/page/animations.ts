const EVENTS = ["animationstart", "animationiteration", "animationend", "transitionend"];
/** A transition of a thing's place that takes no longer than this only smooths a step. */
const SMOOTHING = { ms: 300, property: /^(left|top|right|bottom|transform|translate)$/ };

const smoothsStep = (animation: Animation): boolean =>
  animation instanceof CSSTransition &&
  SMOOTHING.property.test(animation.transitionProperty) &&
  Number(animation.effect?.getComputedTiming().endTime) <= SMOOTHING.ms;

/** Runs the page's CSS animations and transitions on game time. */
export class Animations {
  /** How long each has run. */
  private readonly ages = new Map<Animation, number>();

  get isRunning(): boolean {
    return this.ages.size > 0;
  }

  listTargets(): Element[] {
    return [...this.ages.keys()].flatMap(({ effect }) => (effect instanceof KeyframeEffect && effect.target) || []);
  }

  install(): void {
    // The browser's own events would come in real time.
    for (const type of EVENTS)
      addEventListener(type, (event) => event.isTrusted && event.stopImmediatePropagation(), true);
  }

  /** Takes over those that have begun since the last call, and lets go of those that were removed. */
  collect(): void {
    const current = new Set(document.getAnimations());
    for (const animation of this.ages.keys()) if (!current.has(animation)) this.ages.delete(animation);
    for (const animation of current) {
      if (this.ages.has(animation) || animation.playState === "finished") continue;
      // Unlike `pause`, this leaves the style sheet in charge of pausing it.
      animation.playbackRate = 0;
      animation.currentTime = 0;
      this.ages.set(animation, 0);
    }
  }

  /** Reads the page with each smoothed step already taken, since it would seem uneven. The game itself sees no change. */
  readWithStepsTaken(read: () => void): void {
    const smoothed = [...this.ages].filter(([animation]) => smoothsStep(animation));
    for (const [animation] of smoothed) animation.currentTime = SMOOTHING.ms;
    read();
    for (const [animation, age] of smoothed) animation.currentTime = age;
  }

  advance(ms: number): void {
    for (const [animation, age] of this.ages) {
      if (animation.playState === "paused" || !(animation.effect instanceof KeyframeEffect)) continue;
      const { effect } = animation;
      const before = effect.getComputedTiming();
      const isOver = age + ms >= Number(before.endTime);
      this.ages.set(animation, age + ms);
      animation.currentTime = age + ms;
      const hasRepeated =
        !isOver && (effect.getComputedTiming().currentIteration ?? 0) > (before.currentIteration ?? 0);
      if (isOver) {
        this.ages.delete(animation);
        animation.playbackRate = 1;
        animation.finish();
      }
      if (animation instanceof CSSTransition && isOver) {
        effect.target?.dispatchEvent(
          new TransitionEvent("transitionend", { bubbles: true, propertyName: animation.transitionProperty }),
        );
      } else if (animation instanceof CSSAnimation && (isOver || hasRepeated)) {
        const type = isOver ? "animationend" : "animationiteration";
        effect.target?.dispatchEvent(
          new AnimationEvent(type, { bubbles: true, animationName: animation.animationName }),
        );
      }
    }
  }
}
