import { expect, test } from "vitest";
import { findProject } from "./find-project.ts";

const APP = "package game; public class Main extends Application {}";
const PART = "package game; class Part {}";
const find = (files, entry) =>
  findProject(
    { files: Object.entries(files).map(([path, text]) => ({ path, text, bytes: Buffer.from(text) })) },
    entry,
  );

test.each(["", "game/", "src/game/", "work/final/src/main/java/game/"])(
  "a game is found in the folder '%s'",
  (folder) => {
    const files = {
      [`${folder}Part.java`]: PART,
      [`${folder}Main.java`]: APP,
      [`${folder}module-info.java`]: "module game {}",
    };
    expect(find(files)).toEqual({ entry: `${folder}Main.java`, sources: [`${folder}Part.java`, `${folder}Main.java`] });
  },
);

test("a package that the game imports is compiled with it, although it lies in another folder", () => {
  const files = {
    "Main.java": "import parts.Ball; public class Main extends Application {}",
    "src/parts/Ball.java": "package parts; import rules.*; public class Ball {}",
    "src/rules/Score.java": "package rules; public class Score {}",
    "notes/drafts/Old.java": "package drafts; class Old {}",
  };
  expect(find(files).sources).toEqual(["Main.java", "src/parts/Ball.java", "src/rules/Score.java"]);
});

test("tests, a stray sample and an older copy inside the project are not the game", () => {
  const project = {
    "src/main/java/game/Main.java": APP,
    "src/main/java/game/Part.java": PART,
    "src/main/java/game/Wall.java": PART,
  };
  const copy = Object.fromEntries(Object.entries(project).map(([path, text]) => [`old/${path}`, `${text} // old`]));
  const others = {
    "src/test/java/game/PartTest.java": PART,
    "src/main/java/game/WallTest.java": "package game; import org.junit.Test;",
    "Hello.java": "class Hello extends Application {}",
  };
  expect(find({ ...copy, ...others, ...project }).sources).toEqual(Object.keys(project));
});

test("among several applications, the rubric's entry wins, then the build file's", () => {
  const files = { "game/Main.java": APP, "game/Demo.java": `${APP} `, "game/Old.java": `// ${APP} ${APP}` };
  expect(find({ ...files, "pom.xml": "<mainClass>game/game.Main</mainClass>" }).entry).toBe("game/Main.java");
  expect(find({ ...files, "pom.xml": "<mainClass>game.Main</mainClass>" }, "Demo.java").entry).toBe("game/Demo.java");
});

test("two different projects are refused by name, and two equal ones are one", () => {
  expect(() => find({ "a/game/Main.java": APP, "b/game/Main.java": `${APP} ` })).toThrow('in "a/" and "b/"');
  expect(find({ "a/game/Main.java": APP, "b/game/Main.java": APP }).sources).toHaveLength(1);
});

test("files without Java source are refused", () => {
  expect(() => find({ "README.md": "" })).toThrow("no .java file");
});

const findSwing = (files, title) =>
  findProject({ files: Object.entries(files).map(([path, text]) => ({ path, text })) }, undefined, "swing", title);
const withWindow = (name: string, main: string) =>
  `import javax.swing.*; class ${name} extends JFrame { public static void main(String[] args) { ${main} } }`;

test("an empty main method starts no Swing game", () => {
  const files = { "App.java": "class App { void main() { new Rally(); } }", "Rally.java": withWindow("Rally", "/**/") };
  expect(findSwing(files, "Rally")).toEqual({ entry: "App.java", sources: Object.keys(files) });
});

test("a class that only names the game in its package and a comment doesn't lead to it", () => {
  const files = {
    "Rally/Rally.java": `package Rally; ${withWindow("Rally", "new Tune();")}`,
    "Rally/Tune.java": `package Rally; /* ${"Rally ".repeat(30)} */ class Tune { void main() { play(); } }`,
  };
  expect(findSwing(files, "Rally")).toEqual({ entry: "Rally/Rally.java", sources: Object.keys(files) });
});

test("of two Swing games in one folder, the assignment's is played, and the other is its rival", () => {
  const files = { "Rally.java": withWindow("Rally", "go();"), "Maze.java": withWindow("Maze", "goFurther();") };
  expect(findSwing(files, "Rally")).toMatchObject({ entry: "Rally.java", rival: "Maze.java" });
});
