import { PlaymarkError } from "../../package/index.ts";
import type { CheckSettings } from "../../rubric/checks/catalog.ts";
import { unknownName } from "../../rubric/form/problem.ts";
import type { Rubric } from "../../rubric/rubric.ts";
import type { CheckResult } from "../../scoring/index.ts";
import type { CheckContext } from "../check-context.ts";
import { Isolate, ScriptFailure } from "./isolate.ts";
import { firstIssue, resultSchema } from "./messages.ts";
import { modulesOf } from "./modules.ts";
import { ScriptDoor } from "./script-door.ts";

const LONGEST_RESULT_CHARS = 256_000;

/** One isolate serves all of a submission's checks, so what a script keeps at its top level lasts from one to the next. */
async function loadScripts(context: CheckContext): Promise<{ isolate: Isolate; door: ScriptDoor }> {
  const { rubric, limits } = context;
  const door = new ScriptDoor(context);
  const isolate = await Isolate.open(await modulesOf(rubric), door, limits);
  for (const path of rubric.scripts) {
    try {
      await isolate.load(path);
    } catch (error) {
      throw rubricError(error, rubric, "The script failed to load.", `${path}:1`);
    } finally {
      await door.endCheck();
    }
  }
  return { isolate, door };
}

export async function runScript(context: CheckContext, settings: CheckSettings<"script">): Promise<CheckResult> {
  const { isolate, door } = await context.memoize(loadScripts);
  const { name } = settings;
  const definedAt = door.checks.get(name);
  if (definedAt === undefined) {
    const message = unknownName("script check", name, [...door.checks.keys()]);
    throw new PlaymarkError("rubric", "script-failed", `${context.rubric.scripts.join(", ")}: ${message}`);
  }
  door.beginCheck(name);
  try {
    return readResult(await isolate.run(JSON.stringify({ name, settings: settings.with })), door);
  } catch (error) {
    throw rubricError(error, context.rubric, `The check "${name}" failed to run.`, definedAt);
  } finally {
    await door.endCheck();
  }
}

function readResult(json: string, door: ScriptDoor): CheckResult {
  const refuse = (problem: string) => new ScriptFailure("script-failed", problem);
  if (json.length > LONGEST_RESULT_CHARS) throw refuse(`Its result is longer than ${LONGEST_RESULT_CHARS} characters.`);
  const parsed = resultSchema.safeParse(parseOrNull(json));
  if (!parsed.success) {
    throw refuse(`It must return pass(), partly(), fail(), blocked() or nothing (${firstIssue(parsed.error)}).`);
  }
  const result = parsed.data;
  const { replay, frame = -1 } = result.evidence ?? {};
  const game = door.games.find((one) => one?.moment(one.scene).replay === replay);
  if (replay !== undefined && !game?.scenes[frame]) throw refuse("Its evidence must come from game.moment().");
  const credit = result.blocked ? 0 : result.credit;
  return { ...result, credit, ...(door.hasGuessed && credit < 1 && { review: true }) };
}

function parseOrNull(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return null;
  }
}

/** Names the innermost line of the rubric's own files. An error that is no script's stays as it is. */
function rubricError(error: unknown, { files, scripts }: Rubric, what: string, fallbackStack: string): unknown {
  if (!(error instanceof ScriptFailure)) return error;
  const places = `${error.guestStack}\n${fallbackStack}`.split("\n").flatMap((frame) => {
    const [, file, line] = /^(?:\s*at (?:[^(]*\()?)?(.+?):(\d+)(?::\d+)?\)?$/.exec(frame) ?? [];
    return files.some(({ path }) => path === file) ? [`${file}:${line}`] : [];
  });
  return new PlaymarkError("rubric", error.code, `${places[0] ?? scripts[0]}: ${what} ${error.message}`, {
    cause: error,
  });
}
