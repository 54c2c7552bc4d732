import { describe, expect, test } from "vitest";
import { dedent, play, sourceOf, withGame } from "../python/testing/play.ts";

const turtleGame = (code: string) => `import turtle\nscreen = turtle.Screen()\nt = turtle.Turtle()\n${dedent(code)}`;
const GIF = Buffer.from("GIF89a\x28\x00\x14\x00", "latin1");

describe("scenes", () => {
  test("hold actors, texts and paint, with the lines that made them", () =>
    play(
      turtleGame(`
        screen.setup(600, 0.5); screen.bgcolor("Light Blue"); screen.title("Road")
        t.shape("square"); t.shapesize(1, 2); t.color("red3"); t.left(90)
        t.write("GAME OVER", align="center", font=("Courier", 24, "normal"))
        t.begin_fill(); t.goto(10, 0); t.goto(10, 10); t.end_fill(); t.penup(); t.dot(8, "blue"); t.stamp()
        input()
      `),
      async (game) => {
        const { window, actors, texts, shapes } = await game.settle();
        expect(window).toMatchObject({
          title: "Road",
          sized: true,
          background: "#add8e6",
          view: { left: -300, top: 270 },
        });
        expect(actors).toMatchObject([
          { x: 10, y: 10, heading: 90, color: "#cd0000", extent: { right: 10, top: 20 }, source: { line: 3 } },
          { shape: "polygon", color: "#cd0000", x: 5, y: 5 },
          { shape: "circle", color: "#0000ff", x: 10, y: 10 },
        ]);
        expect(texts).toMatchObject([{ box: { left: -87.4, right: 85.4, bottom: 0, top: 36.8 }, source: { line: 6 } }]);
        expect(shapes.map(({ form }) => form).sort()).toEqual(["line", "oval", "polygon", "polygon"]);
      },
    ));

  test("are in the game's own units", () =>
    play(
      turtleGame("screen.setup(520, 520); screen.setworldcoordinates(0, 0, 10, 10); t.goto(5, 5); input()"),
      async (game) => {
        const { window, actors } = await game.settle();
        expect(window.canvas).toEqual({ left: 0, right: 10, bottom: 0, top: 10 });
        expect(window.view).toEqual({ left: -0.2, right: 10.2, bottom: -0.2, top: 10.2 });
        expect(actors).toMatchObject([{ x: 5, y: 5, extent: { left: -0.18 } }]);
      },
    ));

  test("point up although the game's y points down", () =>
    play(
      turtleGame("screen.setworldcoordinates(0, 400, 400, 0); t.goto(50, 100); t.setheading(90); input()"),
      async (game) => {
        expect((await game.settle()).actors).toMatchObject([{ x: 50, y: -100, heading: 270 }]);
      },
    ));

  test("show images and compound shapes, found by a path from Windows", () =>
    play(
      {
        "art/Car.gif": GIF,
        "main.py": turtleGame(`
          screen.addshape("ART\\\\car.gif"); t.shape("ART\\\\car.gif"); screen.bgpic("C:/Users/me/road/art/car.GIF")
          van = turtle.Shape("compound")
          van.addcomponent(((0, 0), (0, 4), (4, 4)), "black"); van.addcomponent(((0, 0), (0, 40), (20, 40)), "red")
          screen.register_shape("van", van); turtle.Turtle("van"); turtle.Turtle("blank")
          input()
        `),
      },
      async (game) => {
        const { actors, shapes } = await game.settle();
        expect(actors).toMatchObject([
          { shape: "car.gif", image: true, visible: true, extent: { right: 20, top: 10 } },
          { shape: "van", color: "#ff0000", parts: [{}, {}] },
          { visible: false },
        ]);
        expect(shapes).toMatchObject([{ form: "image" }]);
      },
    ));

  test("hold what is put straight on the canvas, and nothing from before the screen was cleared", () =>
    play(
      turtleGame(`
        from tkinter import font, messagebox
        t.write("old"); screen.clearscreen(); t.forward(0); turtle.Turtle("circle")
        canvas, face = screen.getcanvas(), font.Font(family="Courier", size=-20)
        canvas.create_text(0, -100, text="Level 1", font=face, anchor="sw", tags="hud")
        canvas.move("hud", face.measure("ab"), 0)
        print(messagebox.askyesno("Over", "Again?"))
      `),
      async (game) => {
        expect(await game.settle()).toMatchObject({
          actors: [{ shape: "circle" }],
          texts: [{ text: "Level 1", box: { left: 24, right: 108, bottom: 100 } }],
          program: { for: "dialog", prompt: "Again?" },
        });
        expect((await game.answer("n")).output).toBe("False\n");
      },
    ));

  test("show a staged turtle at once, and no line is drawn to it", () =>
    play(turtleGame("t.forward(10); input(); t.forward(10); print(t.undobufferentries()); input()"), async (game) => {
      const [{ id }] = (await game.settle()).actors;
      game.queue({ do: "stage", actor: id, x: 100, y: 50, heading: 90 });
      expect((await game.settle()).actors).toMatchObject([{ x: 100, y: 50, heading: 90 }]);
      const { shapes } = await game.answer("");
      expect(shapes.map(({ points }) => points)).toEqual([
        [0, 0, 10, 0],
        [100, 50, 100, 60],
      ]);
      expect(game.output).toBe("2\n");
    }));
});

describe("input", () => {
  test("keys need listen(), and need it again after a dialog", () =>
    play(
      turtleGame(`
        screen.onkeypress(lambda: t.forward(1), "Up"); screen.onkey(lambda: t.forward(10), "Up")
        screen.onkey(lambda: print(screen.numinput("", "Speed", minval=1, maxval=3)), "n")
        screen.onclick(screen.listen); turtle.mainloop()
      `),
      async (game) => {
        await game.settle();
        expect((await game.press("Up")).controls).toMatchObject({ pressKeys: ["Up"], focused: false, clicks: true });
        game.queue({ do: "click", x: 0, y: 0 });
        await game.press("Up");
        expect((await game.press("n")).program).toMatchObject({ for: "number-dialog", prompt: "Speed", max: 3 });
        await game.answer("9");
        await game.answer("2");
        expect(await game.press("Up")).toMatchObject({ actors: [{ x: 11 }], controls: { focused: false } });
        expect(game.output).toBe("2.0\n");
      },
    ));

  test("clicks reach turtles, direct bindings work, and a handler's error is survived", () =>
    play(
      turtleGame(`
        t.shape("square"); t.goto(50, 60); t.onclick(lambda x, y: print(x, y))
        screen.getcanvas().winfo_toplevel().bind("<Key>", lambda event: print(event.keysym, 1 / len(event.char)))
        screen.mainloop()
      `),
      async (game) => {
        await game.settle();
        game.queue({ do: "click", x: 0, y: 0 }, { do: "click", x: 55, y: 60 });
        await game.press("Left");
        await game.press("space");
        expect(game.output).toBe("55.0 60.0\nspace 1.0\n");
        expect(game.errors).toEqual([
          { message: "ZeroDivisionError: division by zero", source: { file: "main.py", line: 5 } },
        ]);
      },
    ));
});

describe("endings and faults", () => {
  test.each([
    ["screen.exitonclick()", "waiting", "open"],
    ["pass", "ended", "closed"],
    ["exit()", "ended", "closed"],
    ["screen.bye(); input()", "waiting", "closed"],
    ["screen.bye(); t.forward(1)", "crashed", "closed"],
    ["screen.ontimer(screen.bye, 50); turtle.done()", "ended", "closed"],
  ])("after `%s` the program is %s and the window %s", (code, state, window) =>
    play(turtleGame(code), async (game) => {
      expect(await game.settle()).toMatchObject({ program: { state }, window: { state: window }, actors: [{ x: 0 }] });
    }),
  );

  test.each([
    ['t.color("reddish")', "turtle.TurtleGraphicsError: bad color string: reddish", false],
    ['screen.onkey(print, "up")', '_tkinter.TclError: bad event type or keysym "up"', false],
    ['t.write("a", font=("Arial", 12, "Bold"))', 'unknown font style "Bold"', false],
    ['t.forward("10")', "TypeError", false],
    ["screen.getcanvas().tracer(0)", "AttributeError", false],
    ["import scoreboard", "No module named 'scoreboard'", true],
    ["import os.paths", "No module named 'os.paths'", true],
    ["from scipy.stats import norm; from winreg import OpenKey; norm(); 1 / 0", "ZeroDivisionError", true],
    ["from scipy.stats import norm; from winreg import OpenKey; 1 / 0", "ZeroDivisionError", false],
    ["import scipy; ImportError", "No module named 'scipy'", true],
    ["screen.getcanvas().postscript(); 1 / 0", "ZeroDivisionError", true],
    ["import tkinter; tkinter.Scale().pack(); 1 / 0", "ZeroDivisionError", true],
  ])("in play, `%s` fails with %s; a gap of ours: %s", (code, message, isGap) =>
    withGame(sourceOf(turtleGame(`input(); ${code}`)), {}, async (context) => {
      const { program } = await context.play({ title: "test" }, async (game) => {
        await game.settle();
        return game.answer("");
      });
      expect(program).toMatchObject({ error: { message: expect.stringContaining(message), source: { line: 4 } } });
      expect(context.session.gaps.size > 0).toBe(isGap);
    }),
  );
});
