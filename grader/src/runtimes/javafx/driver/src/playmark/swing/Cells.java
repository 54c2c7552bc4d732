package playmark.swing;

import java.awt.Component;
import java.awt.Container;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Window;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import javax.swing.AbstractButton;

/** Finds a board that is made of buttons. Some layouts move and stretch them as they are marked. */
public final class Cells {

  private static final int FEWEST = 9;
  private static final int MOST = 49;

  private Cells() {}

  /** The boxes of the first large set of buttons that share a parent, as places of the scene. */
  public static List<Map<String, Object>> on(Desk desk) {
    for (Map.Entry<Window, Point> corner : desk.corners().entrySet()) {
      List<Component> buttons = buttonsIn(corner.getKey());
      if (!buttons.isEmpty()) return buttons.stream().map(button -> boxOf(button, corner.getValue())).toList();
    }
    return List.of();
  }

  private static List<Component> buttonsIn(Container parent) {
    List<Component> children = Arrays.stream(parent.getComponents()).filter(Component::isVisible).toList();
    List<Component> buttons = children.stream().filter(AbstractButton.class::isInstance).toList();
    if (buttons.size() >= FEWEST) return buttons.size() <= MOST ? buttons : List.of();
    for (Component child : children) {
      List<Component> inner = child instanceof Container container ? buttonsIn(container) : List.of();
      if (!inner.isEmpty()) return inner;
    }
    return List.of();
  }

  private static Map<String, Object> boxOf(Component button, Point corner) {
    Rectangle box = Desk.boundsInWindow(button);
    box.translate(corner.x, corner.y);
    return View.describe(box);
  }
}
