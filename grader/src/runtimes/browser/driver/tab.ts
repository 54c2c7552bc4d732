import { readFileSync } from "node:fs";
import type { Step } from "../../protocol.ts";
import {
  ORIGIN,
  type PageMessage,
  type PageSetup,
  SCOPES_GLOBAL,
  SEND_GLOBAL,
  SETUP_GLOBAL,
  STEPS_GLOBAL,
  VIEWPORT,
} from "../page-link.ts";
import type { Chromium } from "./chromium.ts";
import type { Answer } from "./site.ts";

const PAGE_SCRIPT = readFileSync(new URL("page.js", import.meta.url), "utf8");

interface PausedRequest {
  requestId: string;
  request: { url: string };
  resourceType: string;
}

interface Property {
  name: string;
  value?: { type: string; objectId?: string };
}

export interface TabListener {
  answer(url: string, kind: string): Answer;
  hear(message: PageMessage): void;
  /** The page's process has ended. */
  lose(): void;
}

/** The one tab that every playthrough is loaded into. That costs a third of what a new tab does. */
export class Tab {
  private setupScript: string | undefined;
  private inDialog = false;

  private constructor(
    private readonly chromium: Chromium,
    private readonly sessionId: string,
    private readonly listener: TabListener,
  ) {}

  static async open(chromium: Chromium, listener: TabListener): Promise<Tab> {
    const target = { url: "about:blank", enableBeginFrameControl: true, ...VIEWPORT };
    const { targetId } = await chromium.call<{ targetId: string }>("Target.createTarget", target);
    const attached = await chromium.call<{ sessionId: string }>("Target.attachToTarget", { targetId, flatten: true });
    const tab = new Tab(chromium, attached.sessionId, listener);
    tab.listen();
    await Promise.all([
      tab.call("Page.enable"),
      tab.call("Inspector.enable"),
      tab.call("Runtime.enable"),
      // DevTools would otherwise record a second, deeper stack for each of the errors that call sites are read from.
      tab.call("Runtime.setMaxCallStackSizeToCapture", { size: 0 }),
      tab.call("Fetch.enable", { patterns: [{ urlPattern: "*" }] }),
      tab.call("Runtime.addBinding", { name: SEND_GLOBAL }),
      // The script is the same for every page, so Chromium compiles it only once.
      tab.call("Page.addScriptToEvaluateOnNewDocument", { source: PAGE_SCRIPT }),
      tab.call("Emulation.setFocusEmulationEnabled", { enabled: true }),
    ]);
    return tab;
  }

  /** Loads a page, whose script begins with the steps that `setup` carries. */
  async load(url: string, setup: PageSetup): Promise<void> {
    if (this.inDialog) await this.closeDialog({ accept: false });
    if (this.setupScript) await this.call("Page.removeScriptToEvaluateOnNewDocument", { identifier: this.setupScript });
    const source = `${SETUP_GLOBAL}(${JSON.stringify(setup)})`;
    const added = await this.call<{ identifier: string }>("Page.addScriptToEvaluateOnNewDocument", { source });
    this.setupScript = added.identifier;
    await this.call("Page.navigate", { url });
  }

  /** Local storage is the page script's own. These are the browser's. */
  async forgetSiteData(): Promise<void> {
    await this.call("Storage.clearDataForOrigin", { origin: ORIGIN, storageTypes: "cookies,indexeddb" });
  }

  async sendSteps(steps: Step[]): Promise<void> {
    const json = JSON.stringify(steps);
    if (!this.inDialog && steps.some((step) => step.do === "stage")) await this.showScopes();
    if (this.inDialog) await this.closeDialog({ accept: true, promptText: json });
    else this.playInPage(json);
  }

  /** The usual reply comes as the call's value, which spares Chromium a message. Any other is sent by itself. */
  private playInPage(json: string): void {
    const expression = `${STEPS_GLOBAL}(${JSON.stringify(json)})`;
    this.call<{ result: { value?: string } }>("Runtime.evaluate", { expression, awaitPromise: true }).then(
      ({ result }) => result.value && this.listener.hear(JSON.parse(result.value)),
      // The page has gone on to another, or has ended, and the listener hears of both.
      () => {},
    );
  }

  /** Hands the page the scopes of the game's callbacks, in which it looks for a thing's place. */
  private async showScopes(): Promise<void> {
    const objectGroup = "scopes";
    const propertiesOf = (objectId: string | undefined) =>
      this.call<{ result: Property[]; internalProperties?: Property[] }>("Runtime.getProperties", {
        objectId,
        ownProperties: true,
      });
    const expression = `${SCOPES_GLOBAL}.listFunctions()`;
    const { result: list } = await this.call<{ result: { objectId: string } }>("Runtime.evaluate", {
      expression,
      objectGroup,
    });
    const functions = (await propertiesOf(list.objectId)).result.filter(({ value }) => value?.type === "function");
    const details = await Promise.all(functions.map(({ value }) => propertiesOf(value?.objectId)));
    const scopes = details.flatMap(({ internalProperties = [] }) =>
      internalProperties.filter(({ name }) => name === "[[Scopes]]"),
    );
    await this.call("Runtime.callFunctionOn", {
      objectId: list.objectId,
      functionDeclaration: `(...lists) => ${SCOPES_GLOBAL}.take(...lists)`,
      arguments: scopes.map(({ value }) => ({ objectId: value?.objectId })),
    });
    await this.call("Runtime.releaseObjectGroup", { objectGroup });
  }

  private closeDialog(answer: { accept: boolean; promptText?: string }): Promise<unknown> {
    this.inDialog = false;
    return this.call("Page.handleJavaScriptDialog", answer);
  }

  private call<Result>(method: string, params?: object): Promise<Result> {
    return this.chromium.call(method, params, this.sessionId);
  }

  private listen(): void {
    const { chromium } = this;
    const { answer, hear, lose } = this.listener;
    chromium.on("exit", lose).on("Inspector.targetCrashed", lose);
    let beforeDialog: PageMessage | undefined;
    chromium.on("Runtime.bindingCalled", ({ payload }: { payload: string }) => {
      const message: PageMessage = JSON.parse(payload);
      if (message.type === "played" && message.opensPrompt) beforeDialog = message;
      else hear(message);
    });
    // A game's dialog must hold its script still. So the page then opens a real prompt, and takes its steps from that.
    // The prompt's words could be cut short, so the page has sent its reply ahead, to be passed on once it is open.
    chromium.on("Page.javascriptDialogOpening", ({ type }: { type: string }) => {
      this.inDialog = true;
      if (type === "prompt" && beforeDialog) hear(beforeDialog);
      else this.closeDialog({ accept: true }).catch(lose);
      beforeDialog = undefined;
    });
    chromium.on("Fetch.requestPaused", ({ requestId, request, resourceType }: PausedRequest) => {
      const { status, type, base64 } = answer(request.url, resourceType);
      const responseHeaders = [
        { name: "Content-Type", value: type },
        { name: "Access-Control-Allow-Origin", value: "*" },
        // Our address is a secure one, whose pages could otherwise load no library from an `http` address.
        { name: "Content-Security-Policy", value: "upgrade-insecure-requests" },
      ];
      // This fails only where the page that asked is gone.
      this.call("Fetch.fulfillRequest", { requestId, responseCode: status, responseHeaders, body: base64 }).catch(
        () => {},
      );
    });
  }
}
