package playmark.swing;

import java.awt.AWTEvent;
import java.awt.Button;
import java.awt.Checkbox;
import java.awt.Choice;
import java.awt.Component;
import java.awt.Dimension;
import java.awt.FontMetrics;
import java.awt.Graphics;
import java.awt.Label;
import java.awt.Rectangle;
import java.awt.TextComponent;
import java.awt.TextField;
import java.awt.event.ActionEvent;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.util.Map;
import java.util.function.Function;
import sun.font.FontDesignMetrics;

/** What the desktop itself does for AWT's own controls: their size, their look and their events. */
final class Control {

  private static final int PADDING_PX = 7;

  final Component target;
  private String typed = "";

  Control(Component target) {
    this.target = target;
    if (target instanceof TextComponent field) typed = field.getText();
  }

  /** Adds to what a plain peer does. */
  void answer(Map<String, Function<Object[], Object>> answers) {
    answers.put("getPreferredSize", args -> size());
    answers.put("getMinimumSize", args -> size());
    answers.put("getText", args -> typed);
    answers.put("setText", Peer.doing(args -> typed = args[0] == null ? "" : (String) args[0]));
    answers.put("insert", Peer.doing(args -> typed = new StringBuilder(typed).insert((int) args[1], args[0]).toString()));
    answers.put("handleEvent", Peer.doing(args -> handle((AWTEvent) args[0])));
  }

  private String words() {
    String words = target instanceof Button button ? button.getLabel() : typed;
    if (target instanceof Label label) words = label.getText();
    if (target instanceof Checkbox box) words = box.getLabel();
    if (target instanceof Choice choice) words = choice.getSelectedItem();
    return words == null ? "" : words;
  }

  private Dimension size() {
    FontMetrics metrics = FontDesignMetrics.getMetrics(target.getFont());
    int columnsPx = target instanceof TextField field ? field.getColumns() * metrics.charWidth('0') : 0;
    int width = Math.max(columnsPx, metrics.stringWidth(words()));
    return new Dimension(width + 2 * PADDING_PX, metrics.getHeight() + PADDING_PX);
  }

  private void handle(AWTEvent event) {
    if (!target.isEnabled()) return;
    if (event.getID() == MouseEvent.MOUSE_PRESSED && target instanceof TextField) target.requestFocus();
    if (event.getID() == MouseEvent.MOUSE_CLICKED && target instanceof Button button) act(button.getActionCommand());
    if (event.getID() != KeyEvent.KEY_TYPED || !(target instanceof TextField field && field.isEditable())) return;
    char character = ((KeyEvent) event).getKeyChar();
    if (character == '\n') act(typed);
    else if (!Character.isISOControl(character)) typed += character;
  }

  private void act(String command) {
    Peer.post(new ActionEvent(target, ActionEvent.ACTION_PERFORMED, command));
  }

  /** A control lies over all that its window paints, so it is drawn anew for each view. */
  void paintOn(Sheet sheet) {
    Rectangle box = Desk.boundsInWindow(target);
    Graphics graphics = new Recorder(sheet, box.x + box.width, box.y + box.height);
    if (!(target instanceof Label) || !target.getBackground().equals(target.getParent().getBackground())) {
      graphics.setColor(target.getBackground());
      graphics.fillRect(box.x, box.y, box.width, box.height);
    }
    graphics.setColor(target.getForeground());
    graphics.setFont(target.getFont());
    FontMetrics metrics = graphics.getFontMetrics();
    int spare = box.width - metrics.stringWidth(words());
    int alignment = target instanceof Label label ? label.getAlignment() : Label.CENTER;
    int left = alignment == Label.LEFT ? 0 : alignment == Label.RIGHT ? spare : spare / 2;
    graphics.drawString(words(), box.x + left, box.y + (box.height + metrics.getAscent() - metrics.getDescent()) / 2);
  }
}
