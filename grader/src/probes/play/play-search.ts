import type { CheckContext } from "../check-context.ts";
import { findMotion } from "../sight/track.ts";
import { minBy } from "../statistics.ts";
import { withoutNumbers, wordsOfQuestion } from "./answers.ts";
import { type ButtonSearch, findButton, kindsOn, startButtonSearch } from "./button-search.ts";
import { countLacking } from "./cast.ts";
import {
  findBetterOpening,
  mayHideButton,
  offersTwoPlayers,
  openingsByAnswers,
  openingsByGestures,
  openingsByNextChoice,
  openingsByWaiting,
  withGesture,
} from "./next-openings.ts";
import { boundKeys, invitesStart, type Opening, plainOpening } from "./opening.ts";
import { hasOnlyCursor, hasPlayer, isPlay, isUnderWay, madeAMove, meritOf } from "./play-signs.ts";
import { expectsMotion, wantsPlayer } from "./roles.ts";
import { surveyScreen } from "./screen-survey.ts";
import type { Survey } from "./survey.ts";
import { type Watch, watchGame } from "./watch.ts";

const MAX_OPENINGS = 12;
const MAX_BUTTON_SEARCHES = 8;
/** How many openings a found button may use: one for the click, and the rest for the screen that it leads to. */
const OPENINGS_FOR_A_BUTTON = 3;

function describeScreen({ entry, lively, ready, tracks }: Watch): string {
  const waits = entry.gestures.filter((gesture) => "waitMs" in gesture).length;
  // The numbers of a screen that runs by itself, as a loading screen does, differ each time that it is reached.
  const texts = ready.texts.map(({ text }) => (lively ? withoutNumbers(text) : text));
  const contents = [
    texts,
    boundKeys(ready),
    ready.actors.length,
    tracks.filter(({ strides }) => findMotion(strides)).length,
    ready.shapes.length,
    // Two screens of pictures may have no words, and as many things.
    (ready.controls.clicks || texts.length === 0) && [...new Set(kindsOn(ready))].sort(),
    withoutNumbers(wordsOfQuestion(ready) ?? ""),
  ];
  return JSON.stringify([entry.attempt, entry.patience, waits, lively, contents]);
}

/** What is still to try: an opening, a screen whose survey was put off, or the rest of a search for a button. */
type Lead = Opening | Watch | ButtonSearch;

class PlaySearch {
  private readonly leads: Lead[];
  private readonly watchedOpenings = new Set<string>();
  private readonly surveyedScreens = new Set<string>();
  private readonly surveys: Survey[] = [];
  private buttonSearches = 0;
  private mostOpenings = MAX_OPENINGS;

  constructor(private readonly context: CheckContext) {
    const { rubric } = context;
    this.leads = [{ ...plainOpening(rubric.answers), ...(expectsMotion(rubric) && { questions: "all" }) }];
  }

  async run(): Promise<Survey> {
    const { rubric } = this.context;
    for (let lead = this.leads.shift(); lead; lead = this.leads.shift()) {
      const watch = await this.follow(lead);
      if (!watch) continue;
      this.leads.push(...openingsByAnswers(watch));
      if (this.surveyedScreens.has(describeScreen(watch))) continue;
      const found = await surveyScreen(this.context, watch);
      this.surveys.push(found);
      if (isPlay(found, rubric)) {
        if (found.pace === "turns" || countLacking(rubric, found).players === 0) return found;
        // Another choice in the menu may look the same, and give the second player keys.
        this.leads.unshift(...openingsByNextChoice(watch));
        continue;
      }
      this.surveyedScreens.add(describeScreen(watch));
      if (madeAMove(found, rubric) && !wantsPlayer(rubric) && !invitesStart(watch.ready)) break;
      this.addWaysOn(watch, found);
    }
    const best = minBy(this.surveys, (each) => -meritOf(each, rubric)) as Survey;
    return { ...best, hasModes: best.hasModes || offersTwoPlayers(best) };
  }

  /** The screen that a lead comes to, if it is one to survey now. */
  private async follow(lead: Lead): Promise<Watch | undefined> {
    if (!("places" in lead)) return "game" in lead ? lead : this.watch(lead);
    await this.searchForButton(lead);
    return undefined;
  }

  private async watch(opening: Opening): Promise<Watch | undefined> {
    const key = JSON.stringify(opening);
    if (this.watchedOpenings.size >= this.mostOpenings || this.watchedOpenings.has(key)) return undefined;
    this.watchedOpenings.add(key);
    const watch = await watchGame(this.context, opening);
    const better = findBetterOpening(watch, expectsMotion(this.context.rubric));
    if (!better) return watch;
    this.leads.unshift(better);
    this.leads.push(watch);
    return undefined;
  }

  private async searchForButton(search: ButtonSearch): Promise<void> {
    // Once a player has been found, a click can only lead away from play.
    const hasFoundPlay = this.surveys.some((each) => isPlay(each, this.context.rubric));
    if (this.buttonSearches++ >= MAX_BUTTON_SEARCHES || hasFoundPlay) return;
    const hit = await findButton(this.context, search);
    if (!hit) return;
    this.leads.unshift(hit.rest);
    if (hit.quits) return;
    this.leads.unshift(withGesture(search.watch, hit.gesture));
    this.mostOpenings = Math.max(this.mostOpenings, this.watchedOpenings.size + OPENINGS_FOR_A_BUTTON);
  }

  /** Queues this screen's keys and clicks before all other leads, and waiting on the screen after them. */
  private addWaysOn(watch: Watch, found: Survey): void {
    const { rubric } = this.context;
    const isAtRest = expectsMotion(rubric) && found.pace === "frames" && !isUnderWay(found, rubric);
    const needsButton =
      mayHideButton(watch) &&
      (!hasPlayer(found) || hasOnlyCursor(found) || isAtRest) &&
      (wantsPlayer(rubric) || expectsMotion(rubric));
    const hasSwarm = Object.values(rubric.actors).some(({ swarm }) => swarm);
    this.leads.unshift(...openingsByGestures(watch, found), ...(needsButton ? [startButtonSearch(watch)] : []));
    this.leads.push(...openingsByWaiting(watch, found, hasSwarm));
  }
}

/** Tries one opening after another, screen by screen, until one leads into play. Failing that, it gives the best. */
export function searchForPlay(context: CheckContext): Promise<Survey> {
  return new PlaySearch(context).run();
}
