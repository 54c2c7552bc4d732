import { expect, test } from "vitest";
import { middleOf } from "../../scene/index.ts";
import { withJava } from "../javafx/testing/play.ts";

const GAME = `
import java.awt.*; import java.awt.event.*; import javax.swing.*;
public class Game extends Canvas {
  static class Thing { int x; void draw(Graphics g) { g.fillRect(x, 50, 10, 10); } }
  static class Ball extends Thing {}
  Thing post = new Thing(), ball = new Ball();
  public void paint(Graphics g) { g.setColor(Color.RED); post.draw(g); ball.draw(g); }
  public static void main(String[] args) throws Exception {
    String name = JOptionPane.showInputDialog("Your name?");
    Game game = new Game(); game.setPreferredSize(new Dimension(400, 200)); game.ball.x = 100;
    JFrame frame = new JFrame(name + KeyEvent.VK_K + KeyEvent.VK_ENTER);
    frame.add(game); frame.add(new JTextField(), BorderLayout.SOUTH); frame.pack(); frame.setVisible(true);
    while (true) { Thread.sleep(20); game.ball.x += 2; game.repaint(); }
  }
}`;

test("a thread repaints an AWT canvas on game time, and the scene has its sites, keys and fields", () =>
  withJava({ "Game.java": GAME }, (context) =>
    context.play({ title: "canvas" }, async (game) => {
      expect((await game.settle()).program).toEqual({ state: "waiting", for: "dialog", prompt: "Your name?" });
      // However busy the machine is, the thread that asked goes on in the same moment.
      expect(await game.answer("Ada")).toMatchObject({ timeMs: 0, window: { state: "open" } });
      const scenes = (await game.frames(25)).slice(5);
      const [{ timeMs, actors }] = scenes;
      const steps = scenes.map((scene) => [scene.timeMs - timeMs, scene.actors.at(-1).x - actors.at(-1).x]);
      expect(steps).toEqual(scenes.map((_, at) => [expect.closeTo(20 * at), 2 * at]));
      const red = game.scene.shapes.filter(({ color }) => color === "#ff0000");
      expect(new Set(red.map(({ site }) => site)).size).toBe(2);
      expect(game.scene.window.title).toMatch(/^Ada/);
      expect(game.scene.controls).toMatchObject({ pressKeys: ["*", "Return", "k"], emptyFields: [{ x: 200 }] });
      expect(game.errors).toEqual([]);
    }),
  ));

const BUFFERED = `
import java.awt.*; import java.awt.image.*; import java.util.concurrent.*;
import com.sun.org.apache.xpath.internal.operations.Bool;
public class Game extends Canvas {
  static class Piece {}
  int x;
  void box(Graphics g, Color color, int left, int size) { g.setColor(color); g.fillRect(left, 0, size, size); }
  void tick() {
    Graphics g = getBufferStrategy().getDrawGraphics();
    for (int left = -x; left < 400; left += 200) box(g, Color.BLUE, left, 200);
    box(g, Color.RED, 190 + x, 20);
    box(g, Color.RED, 10, 20);
    getBufferStrategy().show();
    x += 3;
  }
  public static void main(String[] args) {
    Game game = new Game(); game.setSize(400, 200);
    Frame frame = new Frame(); Button start = new Button("Start"); Label label = new Label("Ready");
    frame.add(game); frame.add(start, "South"); frame.add(label, "North"); frame.pack(); frame.setVisible(true);
    game.createBufferStrategy(2);
    start.addActionListener(event -> {
      label.setText("Go " + new Piece().hashCode() + new Piece().hashCode());
      Executors.newSingleThreadScheduledExecutor().scheduleAtFixedRate(game::tick, 0, 20, TimeUnit.MILLISECONDS);
    });
  }
}`;

test("an AWT game with buffers, a scrolling background and a stray import plays from a renamed file", () =>
  withJava({ "Game (1).java": BUFFERED }, (context) =>
    context.play({ title: "buffers" }, async (game) => {
      const start = (await game.settle()).texts.find(({ text }) => text === "Start");
      await game.click(middleOf(start.box));
      await game.frames(20);
      expect(game.scene.texts.map(({ text }) => text)).toEqual(["Start", "Go 12"]);
      // No red box of an earlier frame is left, and the two callers of one helper are two sites.
      const red = game.scene.shapes.filter(({ color }) => color === "#ff0000");
      expect([red.length, new Set(red.map(({ site }) => site)).size]).toEqual([2, 2]);
      expect([game.errors, [...context.session.gaps]]).toEqual([[], []]);
    }),
  ));

const cell = (row: number) => `<constraints><grid row="${row}" column="0" vsize-policy="3" fill="3"/></constraints>`;
const FORM = `<form bind-to-class="Board"><grid binding="panel" layout-manager="GridLayoutManager"><children>
  <component class="javax.swing.JButton" binding="button">${cell(0)}<properties><text value="Hit"/></properties></component>
  <component class="javax.swing.JLabel" binding="label">${cell(1)}</component>
</children></grid></form>`;
const BOARD = `
import javax.swing.*;
public class Board extends JFrame {
  private JPanel panel; private JButton button; private JLabel label;
  Board() { setContentPane(panel); button.addActionListener(event -> label.setText("Ouch")); setSize(300, 300); }
  public static void main(String[] args) { new Board().setVisible(true); }
}`;

test("a window is built from its IntelliJ form", () =>
  withJava({ "Board.java": BOARD, "Board.form": FORM }, (context) =>
    context.play({ title: "form" }, async (game) => {
      await game.click(middleOf((await game.settle()).texts[0].box));
      const texts = (await game.settle()).texts.toSorted((a, b) => b.box.top - a.box.top);
      expect(texts.map(({ text }) => text)).toEqual(["Hit", "Ouch"]);
    }),
  ));

const SERVER = `
import java.net.*; import javax.swing.*;
public class Server {
  public static void main(String[] args) throws Exception {
    new JFrame().setVisible(true);
    new ServerSocket(0, 1, InetAddress.getLoopbackAddress()).accept();
  }
}`;

test("a game that waits for a second player's connection is stopped, and the loss may be ours", () =>
  withJava(
    { "Server.java": SERVER },
    (context) =>
      context.play({ title: "server" }, async (game) => {
        await game.wait(1000);
        expect(game.scene.program).toMatchObject({ state: "stopped", cause: "stalled" });
        expect([...context.session.gaps].join()).toMatch(/Socket/);
      }),
    { limits: { stallCpuSeconds: 0.6 } },
  ));

const DATABASE = `
public class Game {
  public static void main(String[] args) {
    try { java.sql.DriverManager.getConnection("jdbc:none:scores"); new javax.swing.JFrame().setVisible(true); } catch (Exception e) {}
  }
}`;

test("a game that ends quietly without its database leaves a gap", () =>
  withJava({ "Game.java": DATABASE }, async (context) =>
    expect([...context.session.gaps].join()).toMatch(/DriverManager/),
  ));

const FROM_AN_EDITOR = `
package game;
import java.io.File; import javax.sound.sampled.*; import javax.swing.*; import org.netbeans.lib.awtextra.*;
public class Game {
  public static void main(String[] args) throws Exception {
    AudioSystem.getClip().open(AudioSystem.getAudioInputStream(new File("music.wav")));
    boolean areFound = Game.class.getResource("../words/a.txt") != null && new File("b.txt").exists();
    JFrame frame = new JFrame(); frame.setLayout(new AbsoluteLayout());
    frame.add(new JLabel("Found: " + areFound), new AbsoluteConstraints(120, 40, -1, -1));
    frame.pack(); frame.setVisible(true);
  }
}`;

test("a game runs as in its editor: with NetBeans' layout, files in other folders, no music and a broken draft", () =>
  withJava(
    {
      "src/game/Game.java": FROM_AN_EDITOR,
      "src/game/Draft.java": "package game; class Draft { int x = }",
      "res/words/a.txt": "a",
      "src/b.txt": "b",
    },
    (context) =>
      context.play({ title: "editor" }, async (game) => {
        expect((await game.settle()).texts).toMatchObject([{ text: "Found: true", box: { left: 120 } }]);
        expect([game.errors, [...context.session.gaps]]).toEqual([[], []]);
      }),
  ));

const WITH_PICTURES = `package school.game;
import javax.swing.*;
public class Game {
  public static void main(String[] args) {
    JFrame frame = new JFrame();
    frame.add(new JLabel("Found: " + (Game.class.getResource("./ship.png") != null)));
    frame.pack(); frame.setVisible(true);
    new ImageIcon(Game.class.getResource("lost.png"));
  }
}`;

test("a picture is found beside a source that lacks its package's folders, and one that is missing is a gap", () =>
  withJava({ "src/Game.java": WITH_PICTURES, "src/ship.png": "" }, (context) =>
    context.play({ title: "pictures" }, async (game) => {
      expect((await game.settle()).texts).toMatchObject([{ text: "Found: true" }]);
      expect([...context.session.gaps]).toEqual([
        expect.stringContaining("a picture that wasn't handed in"),
        expect.stringContaining("It may need a file"),
      ]);
    }),
  ));

const REPAINTING = `
import java.awt.*; import javax.swing.*;
public class Game extends JPanel {
  int ticks, paints;
  public void paintComponent(Graphics g) { super.paintComponent(g); g.drawString(ticks + " " + ++paints, 9, 20); repaint(); }
  public static void main(String[] args) {
    Game game = new Game(); new Timer(100, event -> game.ticks++).start();
    JFrame frame = new JFrame(); frame.add(game); frame.setSize(300, 200); frame.setVisible(true);
  }
}`;

test("a game that repaints whenever it paints is painted once in a frame, and its timer runs", () =>
  withJava({ "Game.java": REPAINTING }, (context) =>
    context.play({ title: "repainting" }, async (game) => {
      await game.wait(1050);
      const [ticks, paints] = game.scene.texts[0].text.split(" ").map(Number);
      expect(ticks).toBe(10);
      expect(paints).toBeLessThan(game.scene.frame + 10);
    }),
  ));

const SLEEPING = REPAINTING.replace("repaint();", "try { Thread.sleep(20); } catch (Exception e) {} repaint();");

test("a game that sleeps on the event thread has a frame for each sleep", () =>
  withJava({ "Game.java": SLEEPING }, (context) =>
    context.play({ title: "sleeping" }, async (game) => {
      await game.frames(10);
      const scenes = [...(await game.frames(5)), ...(await game.frames(5))];
      const paints = scenes.map(({ texts }) => Number(texts[0].text.split(" ")[1]));
      expect(paints).toEqual(paints.map((_, at) => paints[0] + at));
      expect(game.scene.timeMs).toBeLessThan(600);
      expect(game.scene.texts[0].text).toMatch(/^[345] /);
    }),
  ));

const STEERED = SLEEPING.replace(
  "int ticks, paints;",
  `int ticks, paints;
  { setFocusable(true); addKeyListener(new java.awt.event.KeyAdapter() {
    public void keyPressed(java.awt.event.KeyEvent event) { paints = 1000; }
  }); }`,
);

test("a key reaches a game that sleeps while it paints before its next paint", () =>
  withJava({ "Game.java": STEERED }, (context) =>
    context.play({ title: "steered" }, async (game) => {
      await game.frames(10);
      game.queue({ do: "key", key: "a", down: true });
      expect((await game.frames(1))[0].texts[0].text).toMatch(/ 1001$/);
    }),
  ));

const WORKER = `
import java.util.List; import javax.swing.*;
public class Game {
  public static void main(String[] args) {
    JLabel label = new JLabel("Ready"); JFrame frame = new JFrame(); frame.add(label); frame.setSize(300, 200); frame.setVisible(true);
    SwingUtilities.invokeLater(() -> new SwingWorker<String, Integer>() {
      protected String doInBackground() throws Exception {
        for (int count = 1; count <= 3; count++) { Thread.sleep(400); publish(count); }
        return "Done";
      }
      protected void process(List<Integer> counts) { label.setText("Count " + counts.get(0)); }
      protected void done() { try { label.setText(get() + " " + SwingUtilities.isEventDispatchThread()); } catch (Exception e) {} }
    }.execute());
  }
}`;

test("a SwingWorker works and reports on game time, in each playthrough", () =>
  withJava({ "Game.java": WORKER }, async (context) => {
    for (const title of ["first", "second"]) {
      await context.play({ title }, async (game) => {
        await game.wait(1000);
        expect(game.scene.texts[0].text).toBe("Count 2");
        await game.wait(300);
        expect([game.scene.texts[0].text, game.errors, [...context.session.gaps]]).toEqual(["Done true", [], []]);
      });
    }
  }));

const TIGHT = `
import java.awt.event.*; import javax.swing.*;
public class Game {
  static void add(JFrame frame, String text, int top, double share) {
    JLabel label = new JLabel(text); frame.add(label);
    label.setBounds(0, top, (int) (label.getPreferredSize().width * share), 20);
  }
  static boolean steers(KeyEvent event) { return event.getKeyChar() == 'z' || event.getKeyCode() == 81 || event.getKeyCode() == 10; }
  public static void main(String[] args) {
    JFrame frame = new JFrame(); frame.setLayout(null); frame.setSize(300, 200);
    add(frame, "Score so far: 10", 0, 0.9); add(frame, "Far too long to fit", 30, 0.5);
    frame.setVisible(true);
  }
}`;

test("a label that only our wider font cuts short is whole, and keys may be named by their characters and codes", () =>
  withJava({ "Game.java": TIGHT }, (context) =>
    context.play({ title: "tight" }, async (game) => {
      const { texts, controls } = await game.settle();
      expect(texts.map(({ text }) => text).toSorted()).toEqual([
        expect.stringMatching(/^Far.*\.\.\.$/),
        "Score so far: 10",
      ]);
      expect(controls).toMatchObject({ pressKeys: ["*", "Return", "q", "z"], clicks: false, pointer: false });
    }),
  ));

const BUTTONS = `
import java.awt.*; import javax.swing.*;
public class Game {
  public static void main(String[] args) {
    JFrame frame = new JFrame(); JPanel board = new JPanel(new GridBagLayout()), lamps = new JPanel(new GridLayout(1, 8));
    for (int at = 0; at < 9; at++) {
      JButton cell = new JButton(); cell.addActionListener(event -> cell.setText("A wide mark"));
      board.add(cell, new GridBagConstraints(at % 3, at / 3, 1, 1, 1, 1, 10, 1, new Insets(0, 0, 0, 0), 0, 0));
      lamps.add(new JPanel());
    }
    frame.add(board); frame.add(lamps, "South"); frame.setSize(300, 300); frame.setVisible(true);
    new Timer(100, event -> { for (Component lamp : lamps.getComponents()) lamp.setBackground(Color.RED); }).start();
  }
}`;

test("a board's buttons are its cells wherever they are pushed, and components are repainted in the order of asking", () =>
  withJava({ "Game.java": BUTTONS }, (context) =>
    context.play({ title: "buttons" }, async (game) => {
      await game.wait(200);
      const lamps = game.scene.shapes.filter(({ color }) => color === "#ff0000").map(({ points }) => points[0]);
      expect([lamps.length, lamps]).toEqual([9, lamps.toSorted((a, b) => a - b)]);
      const { cells } = game.scene.controls;
      await game.click(middleOf(cells[0]));
      await game.frames(2);
      expect([cells.length, game.scene.controls.cells[0].right > cells[0].right]).toEqual([9, true]);
    }),
  ));
