import { expect, test } from "vitest";
import { boundsOf, heightOf } from "../../scene/index.ts";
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

test("a box that is filled line by line is one shape", async () => {
  const lines = "for (int y = 50; y < 60; y++) g.drawLine(x, y, x + 9, y);";
  expect(await countRedBoxes(`super.paintComponent(g); g.setColor(Color.RED); ${lines}`)).toBe(1);
});

const ENDS_IN_A_DIALOG = `
import javax.swing.*;
public class Game {
  static int ticks;
  public static void main(String[] args) {
    java.util.concurrent.Executors.newFixedThreadPool(2).submit(() -> {});
    new Timer(20, event -> { System.out.print(++ticks); new JDialog((JFrame) null, true).setVisible(true); }).start();
  }
}`;

test("a timer rests while its listener waits in a dialog, and no thread is left over from that or from a pool", () =>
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
  withJava({ "src/Game.java": panel(LONG_METHOD), "extra/artwork/ship.png": "" }, (context) =>
    context.play({ title: "long" }, async (game) => {
      await game.frames(2);
      await game.pressButton();
      expect((await game.releaseButton()).texts).toMatchObject([{ text: "Found: true" }]);
      expect(game.output).toBe("click");
      expect([...context.session.gaps]).toEqual([expect.stringContaining("a picture that wasn't handed in")]);
    }),
  ));

const MANY_USES = Array.from({ length: 30 }, (_, at) => `Sprite sprite${at};`).join("\n");

test("a course's own library, and a main method that doesn't compile beside one that does, are gaps", () =>
  withJava(
    {
      "Draft.java": `import course.*;\nclass Draft { Game g; javax.swing.JFrame f; static void main() { f(); } ${MANY_USES} }`,
      "Game.java": panel(""),
    },
    async (context) => {
      expect([...context.session.gaps]).toEqual([
        expect.stringContaining("package course does not exist"),
        expect.stringContaining("Draft.java doesn't compile"),
      ]);
    },
  ));

const OLD_THREADS = `
import java.io.*; import javazoom.jl.player.Player; import sun.audio.*;
public class Game extends Thread {
  static void wait(String own) { System.out.print(own); }
  public synchronized void run() {
    try { while (true) { wait(100); wait("."); } } catch (Exception e) { wait("!"); }
  }
  public static void main(String[] args) throws Exception {
    new javax.swing.JFrame().setVisible(true);
    AudioPlayer.player.start(new AudioStream(System.in));
    Game game = new Game(); game.start();
    new javax.swing.Timer(350, event -> game.stop()).start();
    while (true) new Player(System.in).play();
  }
}`;

test("a thread waits on game time until it is stopped, and the sound libraries of old tutorials are silent", () =>
  withJava({ "Game.java": OLD_THREADS }, (context) =>
    context.play({ title: "threads" }, async (game) => {
      await game.wait(1500);
      expect([game.output, game.errors, [...context.session.gaps]]).toEqual(["...", [], []]);
    }),
  ));

const APPLET = `
import java.awt.*; import java.awt.event.*;
public class Game extends java.applet.Applet {
  String words = "";
  public void init() {
    TextArea notes = new TextArea("A"); add(notes); notes.append("B"); notes.setFocusable(false);
    getAudioClip(getCodeBase(), "hit.au").play();
    addKeyListener(new KeyAdapter() { public void keyPressed(KeyEvent event) { words += event.getKeyChar(); repaint(); } });
  }
  public void start() { words = getWidth() + " "; }
  public void paint(Graphics g) { g.drawString(words, 9, 20); }
}`;

test("an applet is shown at the size that its page gives it", () =>
  withJava({ "Game.java": APPLET, "game.html": '<APPLET code="Game.class" WIDTH="320" HEIGHT=200>' }, (context) =>
    context.play({ title: "applet" }, async (game) => {
      await game.frames(2);
      expect((await game.press("k")).texts).toMatchObject([{ text: "AB" }, { text: "320 k" }]);
      expect([game.errors, [...context.session.gaps]]).toEqual([[], []]);
    }),
  ));

test("a BlueJ project with no main method starts from the class that opens its window", () =>
  withJava(
    {
      "package.bluej": "",
      "Court.java": "public class Court extends javax.swing.JPanel { Game owner; /* The longer of the two files. */ }",
      "Game.java": "public class Game extends javax.swing.JFrame { { add(new Court()); setVisible(true); } }",
    },
    (context) =>
      context.play({ title: "no main" }, async (game) => expect((await game.settle()).window.state).toBe("open")),
  ));

const FORM = `
import javax.swing.*;
public class Game {
  static int ticks;
  public static void main(String[] args) {
    JTextField one = new JTextField(), other = new JTextField();
    JPanel form = new JPanel(); form.add(new JLabel("Your names:")); form.add(one); form.add(other);
    JOptionPane.showOptionDialog(null, form, "", 0, 0, null, new String[] { "Go on" }, null);
    JFrame frame = new JFrame(); frame.setVisible(true);
    new Timer(1, event -> frame.setTitle(one.getText() + " " + other.getText() + " " + ++ticks)).start();
  }
}`;

test("a form in a message box is read and filled in, and a timer ticks every 4 ms at most", () =>
  withJava({ "Game.java": FORM }, (context) =>
    context.play({ title: "form" }, async (game) => {
      expect((await game.settle()).program).toMatchObject({ prompt: "Your names: [Go on]" });
      await game.answer("Sam");
      await game.wait(100);
      const [one, other, ticks] = game.scene.window.title.split(" ");
      expect([one, other]).toEqual(["Sam", "Sama"]);
      expect(Number(ticks)).toBeCloseTo(game.scene.timeMs / 4, -1);
    }),
  ));

const CANVAS_AND_LABEL = `
import java.awt.*; import java.awt.image.*; import javax.swing.*;
public class Game extends Canvas {
  public void paint(Graphics g) { g.setColor(Color.RED); g.fillRect(20, 20, 10, 10); }
  public static void main(String[] args) throws Exception {
    BufferedImage made = new BufferedImage(300, 300, BufferedImage.TYPE_INT_RGB); made.setRGB(7, 9, 42);
    java.io.File file = new java.io.File("level.png"); javax.imageio.ImageIO.write(made, "png", file);
    BufferedImage level = javax.imageio.ImageIO.read(file);
    JButton button = new JButton(new ImageIcon(level)); button.setPreferredSize(new Dimension(50, 50));
    JLabel label = new JLabel("Ready"); JFrame frame = new JFrame();
    frame.add(new Game()); frame.add(label, "North"); frame.add(button, "South"); frame.setSize(400, 300); frame.setVisible(true);
    new Timer(50, event -> label.setText("Pixel " + (level.getSubimage(5, 5, 9, 9).getRGB(2, 4) & 255))).start();
  }
}`;

test("a label doesn't wipe the canvas beside it, a button cuts off its icon, and a picture's pixels can be read", () =>
  withJava({ "Game.java": CANVAS_AND_LABEL }, (context) =>
    context.play({ title: "canvas" }, async (game) => {
      await game.wait(200);
      const { shapes, texts } = game.scene;
      expect(shapes.filter(({ color }) => color === "#ff0000")).toHaveLength(1);
      expect(shapes.filter(({ form }) => form === "image").map((icon) => heightOf(boundsOf(icon)))).toEqual([50]);
      expect([texts.map(({ text }) => text), [...context.session.gaps]]).toEqual([["Pixel 42"], []]);
    }),
  ));
