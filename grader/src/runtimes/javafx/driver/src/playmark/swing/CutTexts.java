package playmark.swing;

import java.awt.Component;
import java.awt.Insets;
import java.awt.Window;
import javax.swing.AbstractButton;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.SwingUtilities;
import playmark.scene.Drawn;

/** Swing ends a text that doesn't fit with dots. Where only our wider font is to blame, the scene has the whole text. */
final class CutTexts {

  private static final String DOTS = "...";
  /** DejaVu is up to this many times as wide as the fonts that students lay their windows out with. */
  private static final double WIDENING = 1.3;

  private CutTexts() {}

  static Sheet.Mark restore(Sheet.Mark mark, Window window) {
    Drawn drawn = mark.drawn();
    if (!drawn.form().equals("text") || drawn.owner() != null || !drawn.label().endsWith(DOTS)) return mark;
    Component under = SwingUtilities.getDeepestComponentAt(
      window,
      (int) mark.seen().getCenterX(),
      (int) mark.seen().getCenterY()
    );
    String whole =
      under instanceof JLabel label ? label.getText() : under instanceof AbstractButton button ? button.getText() : null;
    String start = drawn.label().substring(0, drawn.label().length() - DOTS.length());
    if (whole == null || !whole.startsWith(start) || !wouldFit(whole, (JComponent) under)) return mark;
    return new Sheet.Mark(drawn.saying(whole), mark.seen(), mark.number());
  }

  private static boolean wouldFit(String text, JComponent component) {
    Insets edge = component.getInsets();
    int roomPx = component.getWidth() - edge.left - edge.right;
    return component.getFontMetrics(component.getFont()).stringWidth(text) <= roomPx * WIDENING;
  }
}
