import type { Reply, Request, SentFile, Step } from "../../protocol.ts";
import { NEEDS_COMPILING } from "../addresses.ts";
import { importsPackages } from "../packages.ts";
import { type Carried, ORIGIN, type PageMessage, type PageSetup } from "../page-link.ts";
import { Chromium } from "./chromium.ts";
import { namedKeys } from "./named-keys.ts";
import { Site } from "./site.ts";
import { watchForStall } from "./stall-watch.ts";
import { addressOf, findStartPage } from "./start-page.ts";
import { Tab } from "./tab.ts";

export interface Installation {
  chromium: string;
  librariesFolder: string;
}

type Load = Extract<Request, { op: "load" }>;
type Died = Extract<Reply, { type: "died" }>;

const READS_PIXELS = /\b(getImageData|loadPixels|toDataURL|toBlob)\b/;
const KEEPS_SITE_DATA = /cookie|indexedDB|localforage/i;
/** Loading a page and compiling its libraries is no stall of the game's. */
const LOADING_CPU_MS = 1500;

const emptyStorage = (): Carried["storage"] => ({ localStorage: {}, sessionStorage: {} });

/** Plays one submission in Chromium. A browser that the game has wrecked is replaced at the next start. */
export class Player {
  private chromium: Chromium | undefined;
  private tab: Promise<Tab> | undefined;
  private game: { site: Site; url: string; stallCpuMs: number; setup: Omit<PageSetup, "seed" | "carried"> } | undefined;
  private keepsSiteData = false;
  private seed = 0;
  private isLoaded = false;
  private storage = emptyStorage();
  private hear: (message: PageMessage | Died) => void = () => {};

  constructor(private readonly installation: Installation) {}

  /** Starts Chromium, and gives its version. */
  async greet(): Promise<string> {
    await this.openTab();
    const { product } = await (this.chromium as Chromium).call<{ product: string }>("Browser.getVersion");
    return product.replace(/^.*\//, "");
  }

  load({ files, entry = "index.html", sources = [], limits }: Load): Reply {
    const code = files
      .filter(({ path }) => sources.includes(path))
      .map(({ base64 }) => Buffer.from(base64, "base64").toString())
      .join("\n");
    this.keepsSiteData = KEEPS_SITE_DATA.test(code);
    const page = findStartPage(entry, sources);
    const isAddedModule = page.path !== entry && sources.includes(page.path);
    const isUnbuilt = isAddedModule || sources.some((path) => NEEDS_COMPILING.test(path)) || importsPackages(code);
    this.game = {
      site: new Site(page.path, this.installation.librariesFolder, isUnbuilt),
      url: ORIGIN + addressOf(page.path),
      stallCpuMs: limits.stallCpuMs,
      setup: {
        outputBytes: limits.outputBytes,
        keys: namedKeys(code),
        readsPixels: READS_PIXELS.test(code),
        ownPaths: sources,
      },
    };
    this.game.site.add([...files, { path: page.path, base64: Buffer.from(page.addition).toString("base64") }]);
    return { type: "loaded", errors: [] };
  }

  store(files: SentFile[]): Reply {
    this.game?.site.add(files);
    return { type: "stored" };
  }

  /** The page is loaded by the first `play`, since the game's code may run only then. */
  start(seed: number, keepFiles: boolean): Reply {
    this.seed = seed;
    this.isLoaded = false;
    this.storage = { ...emptyStorage(), localStorage: keepFiles ? this.storage.localStorage : {} };
    return { type: "played", runs: [] };
  }

  async play(steps: Step[]): Promise<Reply> {
    const { game } = this;
    if (!game) throw new Error("No game is loaded.");
    const tab = await this.openTab();
    const load = (url: string, carried: Carried) => tab.load(url, { ...game.setup, seed: this.seed, carried });
    const watch = watchForStall(game.stallCpuMs + (this.isLoaded ? 0 : LOADING_CPU_MS), () =>
      this.hear({ type: "died", cause: "stalled" }),
    );
    const reply = await new Promise<Reply>((resolve) => {
      const die = () => resolve({ type: "died" });
      this.hear = (message) => {
        if ("gaps" in message) for (const gap of message.gaps) game.site.gaps.add(gap);
        if (message.type === "progress") watch.noteProgress();
        else if (message.type === "died") resolve(message);
        else if (message.type === "flooded") resolve({ type: "died", cause: "output" });
        else if (message.type === "navigate") {
          watch.noteProgress();
          // A game that leaves for another site, or for a page that it doesn't have, is over.
          const url = game.site.hasPage(message.url) ? message.url : "about:blank";
          load(url, message.carried).catch(die);
        } else {
          this.storage = message.storage;
          if (message.runs.some((run) => run.some(({ errors }) => errors))) game.site.noteError();
          resolve({
            type: "played",
            runs: message.runs,
            gaps: [...game.site.gaps].slice(0, 50),
            remarks: [...game.site.remarks].slice(0, 20),
          });
        }
      };
      const begin = async (): Promise<void> => {
        if (this.keepsSiteData) await tab.forgetSiteData();
        await load(game.url, this.beginning(steps));
      };
      const sending = this.isLoaded ? tab.sendSteps(steps) : begin();
      sending.catch(die);
      this.isLoaded = true;
    });
    watch.stop();
    this.hear = () => {};
    if (reply.type === "died") this.close();
    return reply;
  }

  close(): void {
    this.chromium?.removeAllListeners().kill();
    this.chromium = this.tab = undefined;
  }

  private beginning(steps: Step[]): Carried {
    const { seed, storage } = this;
    return {
      nowMs: 0,
      frames: 0,
      randomState: seed,
      storage,
      steps,
      runs: [],
      isMidRun: false,
      shownIds: [],
      nextId: 1,
    };
  }

  private openTab(): Promise<Tab> {
    this.chromium ??= new Chromium(this.installation.chromium);
    this.tab ??= Tab.open(this.chromium, {
      answer: (url, kind) => this.game?.site.answer(url, kind) ?? { status: 404, type: "text/plain", base64: "" },
      hear: (message) => this.hear(message),
      lose: () => this.hear({ type: "died" }),
    });
    return this.tab;
  }
}
