import { expect, test } from "vitest";
import { withJava } from "../javafx/testing/play.ts";

/** A panel in a window, with a timer that moves `x` on and repaints. */
const panel = (members: string) => `
import java.awt.*; import java.awt.event.*; import javax.swing.*;
public class Game extends JPanel {
  int x;
  ${members}
  public static void main(String[] args) {
    Game game = new Game(); new Timer(20, event -> { game.x += 10; game.repaint(); }).start();
    JFrame frame = new JFrame(); frame.add(game); frame.setSize(400, 200); frame.setVisible(true);
  }
}`;

const countRedBoxes = (paint: string) =>
  withJava({ "Game.java": panel(`public void paintComponent(Graphics g) { ${paint} }`) }, (context) =>
    context.play({ title: "painting" }, async (game) => {
      await game.wait(210);
      return game.scene.shapes.filter(({ color }) => color === "#ff0000").length;
    }),
  );
const HEAD = "g.setColor(Color.RED); g.fillRect(x, 50, 10, 10);";

test("an animation that never erases is wiped before each repaint, as on macOS", async () => {
  expect(await countRedBoxes(HEAD)).toBe(1);
});

test("an animation that erases only its tail keeps the rest of its paint", async () => {
  expect(await countRedBoxes(`g.setColor(getBackground()); g.fillRect(x - 30, 50, 10, 10); ${HEAD}`)).toBe(3);
});

const ENDS_IN_A_DIALOG = `
import javax.swing.*;
public class Game {
  static int ticks;
  public static void main(String[] args) {
    new Timer(20, event -> { System.out.print(++ticks); new JDialog((JFrame) null, true).setVisible(true); }).start();
  }
}`;

test("a timer rests while its listener waits in a dialog, and no thread is left over from such an ending", () =>
  withJava(
    { "Game.java": ENDS_IN_A_DIALOG },
    async (context) => {
      for (let count = 0; count < 50; count++) {
        await context.play({ title: `ending ${count}` }, async (game) => {
          await game.wait(100);
          expect([game.output, game.scene.program.state]).toEqual(["1", "running"]);
        });
      }
    },
    { limits: { processes: 48 } },
  ));

const LONG_METHOD = `
  { addMouseListener(new MouseAdapter() { public void mouseClicked(MouseEvent event) { System.out.print("click"); } }); }
  public void paint(Graphics g) {
    g.drawString("Found: " + (Game.class.getResource("/ship.png") != null), 9, 20);
    g.drawImage(new ImageIcon("lost.png").getImage(), 0, 0, null);
    if (x < 0) { ${"g.fillRect(1, 2, 3, 4);".repeat(4000)} }
  }`;

test("a very long paint method runs, with pictures in a folder of any name and a click before any move", () =>
  withJava({ "src/Game.java": panel(LONG_METHOD), "artwork/ship.png": "" }, (context) =>
    context.play({ title: "long" }, async (game) => {
      await game.frames(2);
      await game.pressButton();
      expect((await game.releaseButton()).texts).toMatchObject([{ text: "Found: true" }]);
      expect(game.output).toBe("click");
      expect([...context.session.gaps]).toEqual([expect.stringContaining("a picture that wasn't handed in")]);
    }),
  ));

test("a course's own library, and a main method that doesn't compile beside one that does, are gaps", () =>
  withJava(
    {
      "Draft.java":
        "import course.Sprite;\nclass Draft extends Sprite { Game g; javax.swing.JFrame f; static void main() {} }",
      "Game.java": panel(""),
    },
    async (context) => {
      expect([...context.session.gaps]).toEqual([
        expect.stringContaining("package course does not exist"),
        expect.stringContaining("Draft.java doesn't compile"),
      ]);
    },
  ));
