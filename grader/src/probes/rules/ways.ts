import { actorsIn, isBareInput, needsBoard, type RuleEvent } from "../../rubric/rules/phrases.ts";
import { findHappenings } from "../events/find-happenings.ts";
import type { Happening } from "../events/happening.ts";
import { isStaged } from "../pilots/search/shortcut.ts";
import { hasBoard } from "../play/roles.ts";
import { boardWay } from "./board/ways.ts";
import { inputWays } from "./input-ways.ts";
import { keepAfter } from "./preludes.ts";
import { recordingsFor } from "./recordings.ts";
import type { Stage } from "./stage.ts";
import type { Take, Way, WayOptions } from "./way.ts";

const asDoubtful = (happening: Happening): Happening => ({ ...happening, doubtful: true });

async function* playTakes(stage: Stage, event: RuleEvent, wanted: WayOptions): AsyncGenerator<Take> {
  const { after, toRaise, ...options } = wanted;
  const first = after ?? (toRaise === undefined ? undefined : ({ form: "N rises", number: toRaise } as const));
  for await (const recording of recordingsFor(stage, event, options, first)) {
    const all = findHappenings(event, recording, stage.cast);
    const happenings = after ? keepAfter(all, after, recording, stage.cast) : all;
    yield { recording, happenings: isStaged(recording) ? happenings.map(asDoubtful) : happenings };
  }
}

/** Every way to bring an event about. */
export async function waysTo(stage: Stage, event: RuleEvent, options: WayOptions = {}): Promise<Way[]> {
  const { after } = options;
  const isGrid = (name: string) => stage.context.rubric.actors[name]?.grid !== undefined;
  const isOnBoard = (phrase: RuleEvent) => needsBoard(phrase) || actorsIn(phrase).some(isGrid);
  const isOfWholeGame = hasBoard(stage.context.rubric) && event.form.startsWith("game ") && stage.cast.roles.size === 0;
  if (isOnBoard(event) || isOfWholeGame) return [boardWay(stage.context, event, after)];
  if (isBareInput(event)) return inputWays(stage, event, options);
  return [{ event, takes: playTakes(stage, event, options) }];
}
