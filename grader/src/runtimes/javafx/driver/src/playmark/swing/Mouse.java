package playmark.swing;

import java.awt.Component;
import java.awt.Point;
import java.awt.Window;
import java.awt.event.InputEvent;
import java.awt.event.MouseEvent;
import java.util.Map;
import javax.swing.SwingUtilities;
import playmark.hooks.Time;

/** The mouse. Events go to the window or AWT component under it, and AWT finds the Swing component in there. */
public final class Mouse {

  private final Desk desk;
  /** From the corner of the field. */
  private Point spot = new Point();
  private Window window;
  /** In the window. */
  private Point place = new Point();
  private Point pressedAt;
  private int held;

  Mouse(Desk desk) {
    this.desk = desk;
  }

  Point onScreen() {
    return window == null ? place : new Point(window.getX() + place.x, window.getY() + place.y);
  }

  /** From the corner of the field. */
  public void moveTo(int x, int y) {
    spot = new Point(x, y);
    boolean isFirst = true;
    for (Map.Entry<Window, Point> corner : desk.corners().entrySet()) {
      Point within = new Point(x - corner.getValue().x, y - corner.getValue().y);
      if (held == 0 ? isFirst || corner.getKey().contains(within) : corner.getKey() == window) {
        window = corner.getKey();
        place = within;
      }
      isFirst = false;
    }
    send(held == 0 ? MouseEvent.MOUSE_MOVED : MouseEvent.MOUSE_DRAGGED, MouseEvent.NOBUTTON);
  }

  public void press(boolean isLeft, boolean down) {
    // The pointer has not moved yet, or another window has taken the place of the one under it.
    if (window == null || !window.isShowing()) moveTo(spot.x, spot.y);
    int button = isLeft ? MouseEvent.BUTTON1 : MouseEvent.BUTTON3;
    int mask = InputEvent.getMaskForButton(button);
    held = down ? held | mask : held & ~mask;
    if (down) pressedAt = place;
    send(down ? MouseEvent.MOUSE_PRESSED : MouseEvent.MOUSE_RELEASED, button);
    if (!down && place.equals(pressedAt)) send(MouseEvent.MOUSE_CLICKED, button);
  }

  private void send(int type, int button) {
    if (window == null || !window.isShowing() || (desk.modal() != null && desk.modal() != window)) return;
    Component target = SwingUtilities.getDeepestComponentAt(window, place.x, place.y);
    while (target != null && target.isLightweight()) target = target.getParent();
    if (target == null) target = window;
    Point corner = Desk.boundsInWindow(target).getLocation();
    int clicks = button == MouseEvent.NOBUTTON ? 0 : 1;
    long now = Time.currentTimeMillis();
    target.dispatchEvent(
      new MouseEvent(target, type, now, held, place.x - corner.x, place.y - corner.y, clicks, false, button)
    );
  }
}
