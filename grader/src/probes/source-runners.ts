import { PlaymarkError } from "../package/index.ts";
import type { sourceChecks } from "../rubric/checks/source.ts";
import { type CheckResult, fail, unsure } from "../scoring/check-result.ts";
import * as cStyle from "../source/c-style/index.ts";
import { checkFileName } from "../source/file-name.ts";
import { checkHeaderComment } from "../source/header.ts";
import { languageOf } from "../source/languages.ts";
import { parseFiles } from "../source/parse.ts";
import { type Program, readProgram } from "../source/program.ts";
import { checkNoGlobals } from "../source/python/globals.ts";
import { checkNoMagicNumbers } from "../source/python/magic-numbers.ts";
import { checkModular } from "../source/python/modularity.ts";
import {
  checkConstantChanged,
  checkMethodChanged,
  checkNoPlaceholders,
  checkUsesCall,
} from "../source/starter/changes.ts";
import { givenCodeOf } from "../source/starter/given-code.ts";
import { checkMethodsCommented } from "../source/starter/method-comments.ts";
import { type Starter, starterOf } from "../source/starter/starter.ts";
import { checkDefinesClass } from "../source/style/classes.ts";
import { checkBlankLines, checkCommented } from "../source/style/commenting.ts";
import { checkConsistentNames, checkMeaningfulNames } from "../source/style/names.ts";
import type { ParsedFile } from "../source/syntax-tree.ts";
import { counted } from "../source/wording.ts";
import type { CheckContext, CheckRunners } from "./check-context.ts";

export const sourceRunners: CheckRunners<typeof sourceChecks> = {
  modular: onProgram(checkModular, cStyle.checkModular),
  "no-globals": onProgram(checkNoGlobals, cStyle.checkNoGlobals),
  "no-magic-numbers": onProgram(checkNoMagicNumbers, cStyle.checkNoMagicNumbers),
  commented: onProgram(checkCommented),
  "meaningful-names": onProgram(checkMeaningfulNames),
  "consistent-names": onProgram(checkConsistentNames),
  "blank-lines": onProgram(checkBlankLines),
  "defines-class": onProgram(checkDefinesClass),
  "methods-commented": withStarter("optional", checkMethodsCommented),
  "uses-call": withStarter("optional", checkUsesCall),
  "no-placeholders": withStarter("needed", checkNoPlaceholders),
  "method-changed": withStarter("needed", checkMethodChanged),
  "constant-changed": withStarter("needed", checkConstantChanged),
  "header-comment": onSource((files, settings, { project }) => {
    const entry = files.find(({ path }) => path === project.entry) ?? files[0];
    if (!entry) return fail("There is no source file.");
    // A web game is a page and its scripts, and the header comment may be in any of them.
    const results = (entry.language === "javascript" ? files : [entry]).map((file) =>
      checkHeaderComment(file, settings),
    );
    const passes = results.filter(({ credit }) => credit === 1);
    return passes.find(({ review }) => !review) ?? passes[0] ?? checkHeaderComment(entry, settings);
  }),
  "file-name": async ({ project, rubric }, { name = rubric.entry }) => {
    if (!name)
      throw new PlaymarkError("rubric", "no-file-name", "`file-name` needs a `name`, or the rubric an `entry`.");
    return project.entry ? checkFileName(project.entry, name) : fail(`There is no file named ${name}.`);
  },
};

function parseProject({ submission, project }: CheckContext): Promise<ParsedFile[] | undefined> {
  return parseFiles(submission.files.filter(({ path }) => project.sources.includes(path)));
}

async function programOf(context: CheckContext): Promise<Program> {
  const files = (await context.memoize(parseProject)) ?? [];
  return readProgram(files, givenCodeOf(files, await starterOf(context.rubric)));
}

function onSource<Settings>(
  check: (files: ParsedFile[], settings: Settings, context: CheckContext) => CheckResult | Promise<CheckResult>,
) {
  return async (context: CheckContext, settings: Settings): Promise<CheckResult> => {
    const files = await context.memoize(parseProject);
    if (!files) return unsure(fail("There is too much code for it to be read automatically."));
    const result = await check(files, settings, context);
    const isMinified = (path: string) => languageOf(path) === "javascript" && !files.some((file) => file.path === path);
    const unread = context.project.sources.find(isMinified);
    if (result.credit >= 1 || unread === undefined) return result;
    return unsure({ ...result, message: `${result.message} ${unread} is minified or too large, and was not read.` });
  };
}

type ProgramCheck<Settings> = (program: Program, settings: Settings) => CheckResult;

/** `inCStyle` takes the place of `inPython` for Java and JavaScript, where one check can't read all three. */
function onProgram<Settings extends object>(inPython: ProgramCheck<Settings>, inCStyle = inPython) {
  return onSource<Settings & { minStatements?: number }>(async (_, settings, context) => {
    const program = await context.memoize(programOf);
    const check = program.language === "python" ? inPython : inCStyle;
    const result =
      program.statements < (settings.minStatements ?? 0)
        ? fail(`You wrote ${counted(program.statements, "statement")}, which is too little code to judge.`)
        : check(program, settings);
    // The fault may lie in the parser's guess at what a broken line meant.
    return result.credit < 1 && program.files.some(({ hasErrors }) => hasErrors) ? unsure(result) : result;
  });
}

function withStarter<Settings>(
  need: "needed" | "optional",
  check: (files: ParsedFile[], starter: Starter, settings: Settings) => CheckResult,
) {
  return onSource<Settings>(async (files, settings, { rubric }) => {
    const starter = await starterOf(rubric);
    if (need === "needed" && !starter.hasCode) {
      const message = "A check compares with the starter, so the rubric needs a `starter` or `starterFingerprints`.";
      throw new PlaymarkError("rubric", "no-starter", message);
    }
    return check(files, starter, settings);
  });
}
