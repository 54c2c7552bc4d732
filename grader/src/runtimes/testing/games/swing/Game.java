import java.awt.*;
import java.awt.event.*;
import java.util.Map;
import javax.swing.*;

public class Game extends JPanel implements KeyListener {

  private static final Map<Integer, String> NAMES = Map.of(
    KeyEvent.VK_LEFT, "Left", KeyEvent.VK_A, "a", KeyEvent.VK_SPACE, "space", KeyEvent.VK_ENTER, "Return"
  );

  private final Commands commands = new Commands();
  private int left = 30;
  private int top = 90;

  public static void main(String[] args) {
    Game game = new Game();
    game.setPreferredSize(new Dimension(300, 200));
    game.setBackground(Color.BLACK);
    game.setFocusable(true);
    game.addKeyListener(game);
    game.addMouseListener(new MouseAdapter() {
      @Override
      public void mousePressed(MouseEvent event) {
        String button = SwingUtilities.isLeftMouseButton(event) ? "left" : "right";
        System.out.println(button + " " + event.getX() + " " + event.getY());
      }
    });
    JFrame frame = new JFrame("Conformance");
    frame.add(game);
    frame.pack();
    frame.setVisible(true);
    new Timer(50, event -> game.tick()).start();
  }

  private void tick() {
    left += 2;
    repaint();
  }

  @Override
  protected void paintComponent(Graphics graphics) {
    super.paintComponent(graphics);
    graphics.setColor(Color.RED);
    graphics.fillRect(left, top, 20, 20);
    graphics.setColor(Color.WHITE);
    graphics.drawString("Hello", 150, 20);
  }

  @Override
  public void keyPressed(KeyEvent event) {
    tell("down", event.getKeyCode());
  }

  @Override
  public void keyReleased(KeyEvent event) {
    tell("up", event.getKeyCode());
  }

  @Override
  public void keyTyped(KeyEvent event) {
    commands.run(event.getKeyChar());
  }

  private static void tell(String what, int key) {
    if (NAMES.containsKey(key)) System.out.println(what + " " + NAMES.get(key));
  }
}
