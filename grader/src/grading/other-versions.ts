/**
 * Finds out whether an error comes from the version that a game was run on. No list says what differs between versions:
 * the playthrough that failed is played again on each of the others. A game that gives no error costs nothing here.
 */
import { PlaymarkError } from "../package/index.ts";
import { DriverSession } from "../runtimes/driver-session.ts";
import { type Failure, isSameError } from "../runtimes/failures.ts";
import type { Runtime, RuntimeRequest } from "../runtimes/runtime.ts";
import { isOfSeries, missingVersions } from "../runtimes/versions.ts";
import type { SandboxProgram } from "../sandbox/sandbox.ts";
import { describeError } from "../scene/index.ts";

/** Ends a grading that is to begin again on the version that the game was written for. */
export class RunsElsewhere extends Error {
  constructor(
    readonly program: SandboxProgram,
    readonly remark: string,
  ) {
    super(remark);
  }
}

/** A driver says so with an error, or with a gap where it lets the game go on without the package. */
const MISSING_PACKAGE = /^(ModuleNotFoundError|The program imports )/;

interface Trial {
  version: string;
  /** `earlier` and `further`: it gave another error, before this one's frame or not. `lacking`: it lacks a package. */
  outcome: "same" | "earlier" | "further" | "lacking" | "clean";
}

export class OtherVersions {
  private examined = 0;

  constructor(
    private readonly runtime: Runtime,
    private readonly request: RuntimeRequest,
    private readonly session: DriverSession,
    /** False once the grading has already changed its version. */
    private readonly maySwitch: boolean,
  ) {}

  /** Looks into each new error. Throws `RunsElsewhere`, or leaves a gap where another version may explain one. */
  async examine(): Promise<void> {
    for (const failure of this.session.failures.slice(this.examined)) {
      this.examined += 1;
      const gap = await this.explain(failure);
      if (gap) this.session.addGap(gap);
    }
  }

  private async explain(failure: Failure): Promise<string | undefined> {
    const { runtime, request, session } = this;
    const { versions, language } = runtime;
    if (!versions) return undefined;
    const failed = `On ${language} ${session.version} the program fails with ${describeError(failure.error)}`;
    const isAsAsked = request.version !== undefined && isOfSeries(session.version, request.version);
    const tried = [session.version];
    for (const program of versions.programs(request).filter(({ id }) => id !== session.setup.program.id)) {
      const trial = await this.replay(failure, program);
      if (!trial || tried.includes(trial.version)) continue;
      tried.push(trial.version);
      if (trial.outcome === "same" || trial.outcome === "earlier") continue;
      const other = `${language} ${trial.version}`;
      if (trial.outcome === "lacking") {
        if (!versions.mayExplain(failure.error)) continue;
        return `${failed}. It may be written for ${other}, which lacks one of its packages here.`;
      }
      if (trial.outcome === "clean" && this.maySwitch && !isAsAsked) {
        throw new RunsElsewhere(program, `${failed}, so it was graded on ${other}, where it doesn't.`);
      }
      return `${failed}. On ${other} it doesn't.`;
    }
    if (!versions.mayExplain(failure.error)) return undefined;
    const [missing = []] = tried
      .map((version) => missingVersions(runtime, version))
      .sort((a, b) => a.length - b.length);
    if (missing.length > 0)
      return `${failed}. It may be written for ${missing.join(" and ")}, which Playmark lacks here.`;
    if (!versions.newestSyntax || !failure.error.message.startsWith("SyntaxError")) return undefined;
    const newest = await this.replay(failure, versions.newestSyntax());
    return newest?.outcome === "same" ? undefined : `${failed}. A newer ${language} may accept it.`;
  }

  /** Nothing where that program can't be started. */
  private async replay({ error, frame, requests }: Failure, program: SandboxProgram): Promise<Trial | undefined> {
    const other = new DriverSession({ ...this.session.setup, program });
    try {
      await other.open();
      const { version } = other;
      for (const request of other.loadErrors.length === 0 ? requests : []) {
        if ((await other.ask("played", request)).type === "stop") return undefined;
      }
      const [first] = other.failures;
      if (!first) return { version, outcome: "clean" };
      if (other.failures.some((seen) => isSameError(seen.error, error))) return { version, outcome: "same" };
      const lacksPackage = [first.error.message, ...other.gaps].some(
        (words) => MISSING_PACKAGE.test(words) && !this.session.gaps.has(words),
      );
      if (first.frame < frame && lacksPackage) return { version, outcome: "lacking" };
      return { version, outcome: first.frame < frame ? "earlier" : "further" };
    } catch (cause) {
      if (cause instanceof PlaymarkError && cause.code === "no-sandbox") return undefined;
      throw cause;
    } finally {
      await other.close();
      this.session.usage.cpuMs += other.usage.cpuMs;
    }
  }
}
