/**
 * Probe scripts are untrusted. They run in QuickJS, compiled to WebAssembly: one instance and one capped memory for each
 * submission, with no files, environment, network or clock. Its only door is one function that takes and gives JSON.
 * Nothing is freed piece by piece at the end; the whole instance is dropped.
 */
// Node has WebAssembly, and its types come only with the browser's.
/// <reference lib="dom" />
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { setImmediate } from "node:timers/promises";
import {
  newQuickJSWASMModule,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
  RELEASE_SYNC,
  type VmCallResult,
} from "quickjs-emscripten";
import { type Limits, limitSetting, messageOf } from "../../package/index.ts";
import { GUEST_MAIN, type Modules } from "./modules.ts";
import { ScriptBudget } from "./script-budget.ts";

const PAGES_PER_MB = 16;
const LEAST_PAGES = 256;
const STACK_BYTES = 200 * 1024;
const REFUSED = "refused:";
const LONGEST_BUSY_MS = 20;

/** A script threw or ran into a limit. */
export class ScriptFailure extends Error {
  constructor(
    readonly code: "script-failed" | "script-cpu" | "script-memory",
    message: string,
    readonly guestStack = "",
  ) {
    super(message);
  }
}

export interface Door {
  /** Answers a script at once. */
  read(json: string): string;
  /** Does the oldest thing that a script waits for. Undefined where it waits for nothing. */
  serveNext(): Promise<string | undefined>;
}

let compiled: Promise<WebAssembly.Module> | undefined;

async function compileQuickJs(): Promise<WebAssembly.Module> {
  const fromLibrary = createRequire(createRequire(import.meta.url).resolve("quickjs-emscripten"));
  return WebAssembly.compile(await readFile(fromLibrary.resolve("@jitl/quickjs-wasmfile-release-sync/wasm")));
}

export class Isolate {
  private readonly budget: ScriptBudget;
  private readonly main: QuickJSHandle;

  static async open(modules: Modules, door: Door, limits: Limits): Promise<Isolate> {
    // QuickJS's own memory limit holds for each allocation, but not for their sum.
    const maximum = Math.min(32_768, Math.max(LEAST_PAGES, Math.ceil(limits.scriptMemoryMb * PAGES_PER_MB)));
    const wasmMemory = new WebAssembly.Memory({ initial: LEAST_PAGES, maximum });
    const memory = { isFull: false };
    const grow = wasmMemory.grow.bind(wasmMemory);
    wasmMemory.grow = (pages) => {
      memory.isFull = true;
      const before = grow(pages);
      memory.isFull = false;
      return before;
    };
    compiled ??= compileQuickJs();
    const quickJs = await newQuickJSWASMModule(newVariant(RELEASE_SYNC, { wasmMemory, wasmModule: await compiled }));
    return new Isolate(quickJs.newContext(), memory, modules, door, limits);
  }

  private constructor(
    private readonly vm: QuickJSContext,
    private readonly memory: { isFull: boolean },
    modules: Modules,
    private readonly door: Door,
    private readonly limits: Limits,
  ) {
    this.budget = new ScriptBudget(limits.scriptCpuSeconds * 1000);
    vm.runtime.setMaxStackSize(STACK_BYTES);
    vm.runtime.setModuleLoader(
      (name) => {
        if (!name.startsWith(REFUSED)) return modules.code(name);
        const allowed = 'A script can import only "playmark/probe" and the rubric\'s own files.';
        return { error: new Error(`"${name.slice(REFUSED.length)}" can't be imported. ${allowed}`) };
      },
      (importer, specifier) => modules.find(importer, specifier) ?? REFUSED + specifier,
    );
    const host = vm.newFunction("playmarkHost", (json) => vm.newString(door.read(vm.getString(json))));
    vm.setProp(vm.global, "playmarkHost", host);
    this.main = vm.unwrapResult(vm.evalCode(modules.code(GUEST_MAIN), GUEST_MAIN, { type: "module" }));
    vm.runtime.setInterruptHandler(() => memory.isFull || this.budget.isSpent);
  }

  /** Runs a script's top level, once however often it is imported. */
  async load(path: string): Promise<void> {
    const code = `import ${JSON.stringify(`./${path}`)};`;
    await this.finish(() => this.vm.evalCode(code, "scripts", { type: "module" }));
  }

  run(json: string): Promise<string> {
    return this.finish(() => this.call("run", json));
  }

  private call(name: string, json: string): VmCallResult<QuickJSHandle> {
    const { vm } = this;
    return vm
      .getProp(this.main, name)
      .consume((fn) => vm.newString(json).consume((arg) => vm.callFunction(fn, vm.undefined, arg)));
  }

  /** Serves the script until the promise that `begin` gives is settled, and nothing is left to serve. */
  private async finish(begin: () => VmCallResult<QuickJSHandle>): Promise<string> {
    const { vm } = this;
    const promise = this.enter(() => this.unwrap(begin()));
    let reply: string | undefined;
    let restedMs = performance.now();
    for (;;) {
      const result = this.enter(() => {
        if (reply !== undefined) this.unwrap(this.call("deliver", reply)).dispose();
        const jobs = vm.runtime.executePendingJobs();
        if (jobs.error) throw this.failure(jobs.error);
        const state = vm.getPromiseState(promise);
        if (state.type === "rejected") throw this.failure(state.error);
        if (state.type === "pending") return undefined;
        return vm.typeof(state.value) === "string" ? state.value.consume((value) => vm.getString(value)) : "null";
      });
      reply = await this.door.serveNext();
      if (reply === undefined) {
        if (result !== undefined) return result;
        throw new ScriptFailure("script-failed", "It waits for a promise that nothing will ever settle.");
      }
      // A game that is over answers at once, which alone would never let the event loop turn.
      if (performance.now() - restedMs > LONGEST_BUSY_MS) restedMs = await setImmediate().then(() => performance.now());
    }
  }

  /** A limit ends the script even where it caught the error, or where the engine itself broke on it. */
  private enter<T>(work: () => T): T {
    let result: T;
    try {
      result = this.budget.spend(work);
    } catch (error) {
      const failure = error instanceof ScriptFailure ? error : new ScriptFailure("script-failed", messageOf(error));
      throw this.findLimit(failure.guestStack) ?? failure;
    }
    const limit = this.findLimit();
    if (limit) throw limit;
    return result;
  }

  private findLimit(stack?: string): ScriptFailure | undefined {
    const { scriptMemoryMb, scriptCpuSeconds } = this.limits;
    if (this.memory.isFull) {
      const message = `It needs more than ${scriptMemoryMb} MB of memory (${limitSetting("scriptMemoryMb")}).`;
      return new ScriptFailure("script-memory", message, stack);
    }
    if (!this.budget.isSpent) return undefined;
    const message = `It ran for more than ${scriptCpuSeconds} s of CPU time (${limitSetting("scriptCpuSeconds")}).`;
    return new ScriptFailure("script-cpu", message, stack);
  }

  private unwrap(result: VmCallResult<QuickJSHandle>): QuickJSHandle {
    if (result.error) throw this.failure(result.error);
    return result.value;
  }

  private failure(thrown: QuickJSHandle): ScriptFailure {
    const { vm } = this;
    const textOf = (handle: QuickJSHandle) =>
      vm.typeof(handle) === "undefined" ? "" : vm.getString(handle).slice(0, 2000);
    if (vm.typeof(thrown) !== "object") return new ScriptFailure("script-failed", `It threw ${textOf(thrown)}`);
    const [name, message, stack] = ["name", "message", "stack"].map((key) => textOf(vm.getProp(thrown, key)));
    const text = message ? `${name === "Error" ? "" : `${name}: `}${message}` : "It threw something that is no Error.";
    return new ScriptFailure("script-failed", text, stack);
  }
}
