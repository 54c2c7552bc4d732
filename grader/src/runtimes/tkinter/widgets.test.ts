import { expect, test } from "vitest";
import { dedent, play, sourceOf, withGame } from "../python/testing/play.ts";

const tkGame = (code) => `import tkinter as tk\nroot = tk.Tk()\n${dedent(code)}\nroot.mainloop()`;
const wordsOf = (scene) => scene.texts.map(({ text }) => text);

async function clickOn(game, words) {
  const { box } = game.scene.texts.find(({ text }) => text === words);
  game.queue({ do: "click", x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 });
  return game.settle();
}

test("the largest canvas is the field, and a label above it is in the scene but outside the view", () =>
  play(
    tkGame(`
      score = tk.StringVar(value="Score: 0")
      tk.Label(root, textvariable=score).pack()
      canvas = tk.Canvas(root, width=400, height=300, bg="black"); canvas.pack()
      ball = canvas.create_oval(10, 10, 30, 30, fill="white")
      root.bind("<Right>", lambda event: (canvas.move(ball, 5, 0), score.set("Score: 1")))
    `),
    async (game) => {
      const { window, texts } = await game.settle();
      expect(window).toMatchObject({ background: "#000000", view: { left: 0, right: 400, top: 0, bottom: -300 } });
      expect(texts[0].box.bottom).toBeGreaterThan(0);
      expect(window.surround.top).toBeGreaterThan(texts[0].box.top);
      const scene = await game.press("Right");
      expect(wordsOf(scene)).toEqual(["Score: 1"]);
      expect(scene.actors).toMatchObject([{ x: 25, y: -20, color: "#ffffff" }]);
    },
  ));

test("a button raises another frame, an entry takes what is typed, and a disabled button does nothing", () =>
  play(
    tkGame(`
      pages = [tk.Frame(root), tk.Frame(root)]
      for page in pages: page.grid(row=0, column=0, sticky="nsew")
      name = tk.Entry(pages[1]); name.pack(); name.focus()
      hello = tk.Label(pages[0]); hello.pack()
      tk.Button(pages[1], text="Start", command=lambda: (hello.config(text="Hi " + name.get()), pages[0].tkraise())).pack()
      tk.Button(pages[0], text="Quit", command=root.destroy, state=tk.DISABLED).pack()
    `),
    async (game) => {
      expect(await game.settle()).toMatchObject({ texts: [{ text: "Start" }], controls: { clicks: true } });
      game.queue({ do: "type", text: "Al" });
      expect(wordsOf(await clickOn(game, "Start"))).toEqual(["Hi Al", "Quit"]);
      expect((await clickOn(game, "Quit")).window.state).toBe("open");
    },
  ));

test("a widget's subclass may use any name, and a second window lies beside the first", () =>
  play(
    tkGame(`
      from tkinter import ttk
      class Board(tk.Canvas):
          def __init__(self):
              super().__init__(root, width=300, height=300)
              self.items, self.options, self.bindings = [], None, None
              self.pack(); self.bind_all("<space>", self.update)
          def update(self, event):
              print(hasattr(self, "width"))
              over = tk.Toplevel(root)
              ttk.Button(over, text="Again", command=over.destroy).pack()
              root.wait_window(over); print("closed")
      Board()
    `),
    async (game) => {
      await game.settle();
      const { texts, window } = await game.press("space");
      expect(texts[0].box.left).toBeGreaterThan(window.view.right);
      expect(wordsOf(await clickOn(game, "Again"))).toEqual([]);
      expect(game.output).toBe("False\nclosed\n");
    },
  ));

test("coloured widgets are paint, in customtkinter too", () =>
  play(
    `
      import customtkinter as ctk
      root = ctk.CTk(); root.geometry("200x200")
      piece = ctk.CTkLabel(root, text="", width=20, height=20, fg_color=("pink", "red")); piece.place(x=0, y=40)
      root.bind("<Right>", lambda event: piece.place(x=20))
      root.mainloop()
    `,
    async (game) => {
      await game.settle();
      expect((await game.press("Right")).shapes).toMatchObject([{ color: "#ff0000", points: [20, -40, 40, -60] }]);
    },
  ));

test("a turtle game's button works, and takes its room from the canvas", () =>
  play(
    `
      import tkinter, turtle
      screen = turtle.Screen(); screen.setup(400, 400); t = turtle.Turtle()
      tkinter.Button(screen.getcanvas().master, text="Go", command=lambda: t.forward(30)).pack(before=screen.getcanvas())
      screen.mainloop()
    `,
    async (game) => {
      expect((await game.settle()).window.heightPx).toBeLessThan(400);
      expect((await clickOn(game, "Go")).actors[0]).toMatchObject({ x: 30 });
    },
  ));

test("a pygame game's menu of Tk buttons is shown until the game's own window opens", () =>
  play(
    `
      import pygame, tkinter
      root = tkinter.Tk()
      tkinter.Button(root, text="Play", command=root.destroy).pack()
      root.mainloop()
      screen = pygame.display.set_mode((300, 200))
      while True:
          pygame.event.get(); pygame.draw.rect(screen, "red", (0, 0, 10, 10)); pygame.display.flip()
    `,
    async (game) => {
      await game.settle();
      expect(await clickOn(game, "Play")).toMatchObject({ texts: [], window: { state: "open", widthPx: 300 } });
    },
  ));

test("a message box can be reached through simpledialog, as in real tkinter", () =>
  play(tkGame('from tkinter.simpledialog import *\nmessagebox.showinfo("End", "X wins")'), async (game) => {
    expect((await game.settle()).program).toMatchObject({ for: "dialog", prompt: "X wins" });
  }));

test("a background that is laid anew in each frame takes the last frame out of the scene", () =>
  play(
    tkGame(`
      canvas = tk.Canvas(root, width=400, height=300); canvas.pack()
      def draw(x):
          canvas.create_rectangle(0, 0, 400, 300, fill="black")
          canvas.create_oval(x, 10, x + 20, 30, fill="white")
          root.after(20, draw, x + 5)
      draw(0)
    `),
    async (game) => {
      await game.frames(30);
      expect(game.scene.shapes.map(({ form }) => form)).toEqual(["rectangle", "oval"]);
    },
  ));

/** A picture of 20 by 20 px, as a program can write it in its source. */
const SQUARE = 'tk.PhotoImage(data=b"P5 20 20 255 " + bytes(400))';

test("a picture goes blank when the game lets go of its PhotoImage, so a game may erase a frame that way", () =>
  play(
    tkGame(`
      canvas = tk.Canvas(root, width=400, height=300); canvas.pack()
      tk.Label(root, image=${SQUARE}).pack()
      def step(x):
          global picture
          picture = ${SQUARE}
          canvas.create_image(x, 50, image=picture)
          root.after(20, step, x + 30)
      step(30)
    `),
    async (game) => {
      await game.frames(5);
      expect(game.scene.shapes.filter(({ form }) => form === "image")).toHaveLength(1);
      expect(game.scene.actors).toMatchObject([{ y: -50 }]);
      expect(game.scene.actors[0].x).toBeGreaterThan(100);
    },
  ));

test("a menu's commands that lead into play are buttons beside the window, and its others are not shown", () =>
  play(
    tkGame(`
      label = tk.Label(root, text="Waiting", width=40, height=9); label.pack()
      bar = tk.Menu(root); levels = tk.Menu(bar); root.config(menu=bar)
      levels.add_command(label="Easy", command=lambda: label.config(text="Slow game"))
      bar.add_cascade(label="New game", menu=levels)
      bar.add_command(label="Quit", command=root.destroy)
      bar.add("command", label="Start", command=lambda: label.config(text=len(root.winfo_children())))
    `),
    async (game) => {
      const { texts, window } = await game.settle();
      expect(wordsOf({ texts }).toSorted()).toEqual(["Easy", "Start", "Waiting"]);
      expect(texts.find(({ text }) => text === "Easy").box.left).toBeGreaterThan(window.view.right);
      expect(wordsOf(await clickOn(game, "Easy"))).toContain("Slow game");
      expect(wordsOf(await clickOn(game, "Start"))).toContain("2");
    },
  ));

test("with a handler for any key, the controls list the letters that the code names", () =>
  play(
    tkGame(`
      WAYS = {"z": -1, "q": 1}
      root.bind("<Key>", lambda event: root.title(WAYS.get(event.keysym, event.char in ("k", "M"))))
    `),
    async (game) => expect((await game.settle()).controls.pressKeys).toEqual(["*", "k", "m", "q", "z"]),
  ));

test.each([
  ["from tkmacosx import Button; words = Button(root, width=90, height=40).winfo_reqwidth()", "90", 0],
  ["from cgitb import reset; words = 'Unused'", "Unused", 0],
  [
    `import mysql.connector; cursor = mysql.connector.connect(user="me").cursor(buffered=True)
cursor.execute("SELECT MAX(points) FROM results"); words = [cursor.fetchone()[0], cursor.nextset()]
cursor.execute("SELECT * FROM results"); words = repr(words + cursor.fetchall())`,
    "[None, None]",
    1,
  ],
])("a game plays on after %s", (code, words, gaps) =>
  withGame(sourceOf(tkGame(`${code}\ntk.Label(root, text=words).pack()`)), {}, (context) =>
    context.play({ title: "test" }, async (game) => {
      expect([wordsOf(await game.settle()), context.session.gaps.size]).toEqual([[words], gaps]);
    }),
  ),
);
