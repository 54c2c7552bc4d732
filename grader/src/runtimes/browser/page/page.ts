import type { Controls, ProgramState, SceneChange } from "../../../scene/index.ts";
import type { Step } from "../../protocol.ts";
import type { PageSetup } from "../page-link.ts";
import { Animations } from "./animations.ts";
import { CallSites } from "./call-sites.ts";
import { Canvases } from "./canvases.ts";
import { Clock } from "./clock.ts";
import { Input } from "./input.ts";
import { Journal } from "./journal.ts";
import { Loading } from "./loading.ts";
import { afterSetting } from "./patching.ts";
import { Randomness } from "./randomness.ts";
import { Screen } from "./screen.ts";
import { Slots } from "./slots.ts";
import { installSilence } from "./sound.ts";
import { installStorage } from "./storage.ts";
import { installUnseen } from "./unseen.ts";
import type { Scope } from "./variables.ts";

/** Reading which events the page listens for means asking every element, so it is done only this often. */
const CONTROLS_EVERY_MS = 250;

/** The browser as the game meets it: every stand-in and recorder, and the scene that they add up to. */
export class Page {
  readonly clock: Clock;
  readonly randomness: Randomness;
  readonly slots: Slots;
  readonly journal: Journal;
  readonly input: Input;
  readonly loading = new Loading();
  readonly animations = new Animations();
  readonly canvases: Canvases;
  /** The scopes of the game's callbacks, as the driver last showed them. */
  scopes: Scope[] = [];
  private readonly screen: Screen;
  private readonly mutations = new MutationObserver((records) => this.noteMutations(records));
  private readonly sent: Record<string, string> = {};
  private hasNewStyles = true;
  private controls: { value: Controls; readMs: number } | undefined;

  constructor(setup: PageSetup, onFlood: () => void) {
    const { carried } = setup;
    const sites = new CallSites(setup.ownPaths);
    this.clock = new Clock(carried.nowMs);
    this.randomness = new Randomness(carried.randomState);
    this.slots = new Slots(carried.nextId, carried.shownIds);
    this.journal = new Journal(sites, setup.outputBytes, onFlood);
    this.input = new Input(setup.keys);
    this.canvases = new Canvases(sites, setup.readsPixels);
    this.screen = new Screen(this.canvases, this.slots);
    this.clock.install(setup.seed);
    installStorage(carried.storage);
    // The page that follows a game's end is blank, and lacks what only a secure page has.
    if (!isSecureContext || location.protocol === "about:") return;
    for (const part of [this.randomness, this.journal, this.loading, this.animations, this.canvases, this.input])
      part.install();
    this.screen.buttons.install();
    installSilence(this.clock);
    installUnseen(this.journal.gaps, sites);
    // A field's value is no attribute, so no observer hears of it.
    afterSetting(HTMLInputElement.prototype, "value", (field) => this.screen.stale.add(field));
    this.mutations.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  }

  /** Gives the game a step's input. Each handler that it sets off runs at once. */
  give(step: Step): void {
    const { input, clock } = this;
    if (step.do === "stage") this.screen.stage(step.actor, step, this.scopes);
    // A handler may draw the whole picture anew.
    this.canvases.beginFrame();
    if (step.do === "key") input.key(step.key, step.down, clock.nowMs);
    if (step.do === "type")
      for (const character of step.text) for (const down of [true, false]) input.key(character, down, clock.nowMs);
    if (step.do === "pointer" || step.do === "click") input.point(this.screen.toViewport(step));
    if (step.do === "button") input.button(step.button, step.down);
    if (step.do === "click") for (const down of [true, false]) input.button("left", down);
    if (step.do === "type" || step.do === "click" || step.do === "button") this.controls = undefined;
    // A style sheet may answer to a box that is ticked, or to the focus.
    if (document.activeElement instanceof HTMLInputElement || step.do === "click" || step.do === "button")
      this.screen.stale.addAll();
  }

  /** Takes note of what the game's code has just done to the page. */
  catchUp(): void {
    this.noteMutations(this.mutations.takeRecords());
    if (this.hasNewStyles) this.animations.collect();
    this.hasNewStyles = false;
  }

  async finishLoading(): Promise<void> {
    await this.loading.finish();
    this.screen.stale.addAll();
    this.hasNewStyles = true;
    this.controls = undefined;
  }

  advanceTo(timeMs: number): void {
    const ms = timeMs - this.clock.nowMs;
    if (ms <= 0) return;
    this.clock.nowMs = timeMs;
    for (const element of this.animations.listTargets()) this.screen.stale.add(element);
    this.animations.advance(ms);
  }

  describe(change: SceneChange, program: ProgramState): void {
    const isBlank = location.protocol === "about:";
    this.catchUp();
    this.journal.addTo(change);
    // After the window closes, the scene keeps its last picture.
    if (!isBlank) this.animations.readWithStepsTaken(() => this.screen.describe(change));
    if (!this.controls || this.clock.nowMs - this.controls.readMs > CONTROLS_EVERY_MS) {
      const [emptyFields, buttons] = [this.screen.emptyFields(), this.screen.buttonBoxes()];
      const value = {
        ...this.input.controls(),
        ...(emptyFields.length > 0 && { emptyFields }),
        ...(buttons.length > 0 && { buttons }),
      };
      this.controls = { value, readMs: this.clock.nowMs };
    }
    const window = this.screen.window(program.state === "ended" ? "closed" : "open");
    const cells = this.controls.value.clicks ? this.screen.cellBoxes() : [];
    const controls = { ...this.controls.value, ...(cells.length > 0 && { cells }) };
    const states = isBlank ? { program } : { program, window, controls };
    for (const [name, state] of Object.entries(states)) {
      const json = JSON.stringify(state);
      if (json !== this.sent[name]) Object.assign(change, { [name]: state });
      this.sent[name] = json;
    }
  }

  private noteMutations(records: MutationRecord[]): void {
    if (records.length === 0) return;
    this.hasNewStyles = true;
    for (const record of records) {
      this.screen.stale.addMutation(record);
      for (const node of record.addedNodes) this.loading.noteAdded(node);
      if (record.attributeName === "src") this.loading.noteImage(record.target as Element);
    }
  }
}
