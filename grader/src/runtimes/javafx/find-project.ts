import { posix } from "node:path";
import type { Submission } from "../../intake/submission.ts";
import { PlaymarkError } from "../../package/index.ts";
import { lettersAndDigits } from "../file-versions.ts";
import { narrow } from "../narrow.ts";
import type { Project } from "../runtime.ts";
import type { JavaToolkit } from "./build-driver.ts";

interface JavaFile {
  path: string;
  text: string;
  /** Its text without comments and strings. */
  code: string;
  /** The folder that its package is counted from, with a slash at the end unless it is the top one. */
  root: string;
  packageName: string | undefined;
  /** What it imports, such as `game.Ball` or `game.*`. */
  imports: string[];
  /** It can start the game: a JavaFX `Application`, a Swing game's `main`, or an applet. */
  isApplication: boolean;
  hasMain: boolean;
  usesSwing: boolean;
  opensWindow: boolean;
}

const COMMENTS_AND_STRINGS = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"?/g;
const APPLICATION = /\bclass\s+[\w$]+\s+extends\s+(?:javafx\.application\.)?Application\b/;
/** An editor's template leaves an empty `main` in each new class. */
const MAIN = /\bvoid\s+main\s*\([^()]*\)[^{}]{0,200}\{(?!\s*\})/;
const APPLET = /\bextends\s+(?:[\w.]+\.)?J?Applet\b/;
const WINDOW = /\b(?:new|extends)\s+(?:[\w.]+\.)?J?(?:Frame|Applet)\b/;
const PACKAGE = /\bpackage\s+([\w.$]+)/;
const IMPORT = /\bimport\s+(?:static\s+)?([\w.$*]+)/g;
/** A package may have the name of one of its classes. */
const HEADERS = /\b(?:package|import)\s[\w.$*\s]{1,200};/g;
const SWING = /\b(javax\.swing|java\.awt)\./;
const NOT_THE_GAME = /(^|\/)(module-info\.java$|src\/test\/)/;
const NAMED_IN_REMARK = 5;
const TEST_IMPORT = /\bimport\s+(?:static\s+)?org\.(?:junit|testng|testfx)\b/;

function rootOf(path: string, packageName: string | undefined): string {
  const maven = /^(?:.*\/)?src\/main\/java\//.exec(path)?.[0];
  if (maven) return maven;
  const folder = path.slice(0, path.lastIndexOf("/") + 1);
  const packageFolder = `${packageName?.replaceAll(".", "/")}/`;
  return `/${folder}`.endsWith(`/${packageFolder}`) ? folder.slice(0, -packageFolder.length) : folder;
}

function javaFilesOf({ files }: Submission, toolkit: JavaToolkit): JavaFile[] {
  return files.flatMap(({ path, text }) => {
    if (text === undefined || !path.endsWith(".java") || NOT_THE_GAME.test(path)) return [];
    const code = text.replace(COMMENTS_AND_STRINGS, " ");
    if (TEST_IMPORT.test(code)) return [];
    const hasMain = MAIN.test(code);
    const isApplication = toolkit === "swing" ? hasMain || APPLET.test(code) : APPLICATION.test(code);
    const packageName = PACKAGE.exec(code)?.[1];
    const imports = [...code.matchAll(IMPORT)].map(([, name = ""]) => name);
    const root = rootOf(path, packageName);
    return [
      {
        path,
        text,
        code,
        root,
        packageName,
        imports,
        isApplication,
        hasMain,
        usesSwing: SWING.test(code),
        opensWindow: WINDOW.test(code),
      },
    ];
  });
}

/** The folder that holds `src`, or else the source root itself. */
function projectFolder(root: string): string {
  return root.replace(/(^|\/)src\/(?:main\/java\/)?$/, "$1");
}

/** A copy of a project that lies inside it, or equals it, is no second game. */
function chooseRoot(files: JavaFile[]): string {
  const applications = files.filter(({ isApplication }) => isApplication);
  const roots = [...new Set((applications.length > 0 ? applications : files).map(({ root }) => root))];
  const filesIn = (root: string) => files.filter((file) => file.root === root);
  const codeIn = (root: string) =>
    String(
      filesIn(root)
        .map(({ text }) => text)
        .sort(),
    );
  const depth = (root: string) => projectFolder(root).split("/").length;
  // A lone file, such as an editor's sample application, doesn't compete with a whole project.
  const largest = Math.max(...roots.map((root) => filesIn(root).length));
  const [first = "", ...others] = roots
    .filter((root) => filesIn(root).length * 2 >= largest)
    .sort((a, b) => depth(a) - depth(b) || b.length - a.length);
  const rival = others.find(
    (root) => !projectFolder(root).startsWith(projectFolder(first)) && codeIn(root) !== codeIn(first),
  );
  if (rival === undefined) return first;
  const message = `There are two different Java projects here, in "${first}" and "${rival}". Hand in only one.`;
  throw new PlaymarkError("submission", "two-games", message);
}

/** The files of a root, and those of the packages that they import and that lie only elsewhere. */
function withImportedPackages(all: JavaFile[], root: string): JavaFile[] {
  const files = all.filter((file) => file.root === root);
  for (const { imports } of files) {
    for (const imported of imports) {
      const isImported = ({ packageName }: JavaFile) => packageName === imported.slice(0, imported.lastIndexOf("."));
      const found = files.some(isImported) ? undefined : all.find(isImported);
      files.push(...all.filter((file) => isImported(file) && file.root === found?.root));
    }
  }
  return files;
}

function remarkOnOutside(root: string, paths: string[]): string {
  const more = paths.length > NAMED_IN_REMARK ? ` and ${paths.length - NAMED_IN_REMARK} more` : "";
  const played = root ? `in ${root}` : "in the top folder";
  return `The Java files ${played} were played. Outside it, and not played: ${paths.slice(0, NAMED_IN_REMARK).join(", ")}${more}.`;
}

/** The files that one leads to by naming their classes, itself included. */
type Reach = (start: JavaFile) => JavaFile[];

const leadsToWindow = (reached: JavaFile[]): boolean => reached.some(({ opensWindow }) => opensWindow);

function reachOf(files: JavaFile[]): Reach {
  const byName = new Map(files.map((file) => [posix.basename(file.path, ".java"), file]));
  const named = new Map(files.map((file) => [file, [...new Set(file.code.replace(HEADERS, "").match(/[\w$]+/g))]]));
  return (start) => {
    const reached = new Set([start]);
    for (const file of reached) for (const word of named.get(file) ?? []) reached.add(byName.get(word) ?? start);
    return [...reached];
  };
}

/** Of several `main` methods, the game's leads to a window, to a class with the assignment's name, and to the most Swing. */
function signsOfSwingGame(reach: Reach, title: string): ((file: JavaFile) => number | boolean)[] {
  const isTitled = ({ path }: JavaFile) => lettersAndDigits(posix.basename(path)).includes(lettersAndDigits(title));
  return [
    (file) => leadsToWindow(reach(file)),
    (file) => reach(file).some(isTitled),
    (file) => reach(file).filter(({ usesSwing }) => usesSwing).length,
    ({ hasMain }) => hasMain,
    ({ opensWindow }) => opensWindow,
  ];
}

/** Finds the sources and the class that starts the game, however the project is nested. Build files are read only for a hint. */
export function findProject(
  submission: Submission,
  wantedEntry?: string,
  toolkit: JavaToolkit = "javafx",
  title = "",
): Project {
  const all = javaFilesOf(submission, toolkit);
  if (all.length === 0) {
    const isPython = submission.files.some(({ path }) => path.endsWith(".py"));
    const message = "There is no .java file here. Hand in the project's folder, or a jar that holds its sources.";
    throw new PlaymarkError("submission", isPython ? "other-runtime" : "no-source", message);
  }
  const root = chooseRoot(all);
  const files = withImportedPackages(all, root);
  const pom = submission.files.find(({ path }) => path === `${projectFolder(root)}pom.xml`);
  const mainClass = /<mainClass>[^<]*?([\w$]+)\s*<\/mainClass>/.exec(Buffer.from(pom?.bytes ?? []).toString())?.[1];
  const reach = reachOf(files);
  const likeliest = (candidates: JavaFile[]): JavaFile | undefined =>
    narrow(candidates, [
      ({ isApplication }) => isApplication,
      ({ path }) => posix.basename(path) === posix.basename(wantedEntry ?? ""),
      ({ path }) => posix.basename(path) === `${mainClass}.java`,
      ...(toolkit === "swing" ? signsOfSwingGame(reach, title) : []),
      ({ text }) => text.length,
    ])[0];
  const entry = likeliest(files);
  const isOtherGame = (file: JavaFile) => file !== entry && file.hasMain && leadsToWindow(reach(file));
  const rival = toolkit === "swing" && likeliest(files.filter(isOtherGame));
  const isSwingGame = entry?.opensWindow || (entry?.isApplication && files.some(({ usesSwing }) => usesSwing));
  const isSure = toolkit === "swing" ? isSwingGame : entry?.isApplication;
  const playedTexts = new Set(files.map(({ text }) => text));
  const outside = all.filter((file) => !playedTexts.has(file.text)).map(({ path }) => path);
  return {
    entry: entry?.path,
    sources: files.map(({ path }) => path),
    ...(rival && { rival: rival.path }),
    ...(outside.length > 0 && { remarks: [remarkOnOutside(root, outside)] }),
    ...(!isSure && { isGuess: true }),
  };
}
