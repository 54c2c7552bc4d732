package playmark.swing;

import java.awt.Component;
import java.awt.Container;
import java.awt.Rectangle;
import java.awt.TextField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import javax.swing.JTextField;

/** Finds the text fields that wait to be filled in. */
public final class TextFields {

  private static final int MAX_FIELDS = 4;

  private TextFields() {}

  /** The middle of each one that shows and is empty, as a place of the scene. */
  public static List<Object> emptyOn(Desk desk) {
    List<Object> places = new ArrayList<>();
    desk.corners().forEach((window, corner) -> {
      for (Component field : emptyIn(window)) {
        Rectangle box = Desk.boundsInWindow(field);
        places.add(Map.of("x", corner.x + box.getCenterX(), "y", -(corner.y + box.getCenterY())));
      }
    });
    return places.stream().limit(MAX_FIELDS).toList();
  }

  private static boolean isEmptyField(Component component) {
    if (component instanceof TextField field) return field.isEditable() && field.getText().isEmpty();
    return component instanceof JTextField field && field.isEditable() && field.getDocument().getLength() == 0;
  }

  static List<Component> emptyIn(Component component) {
    if (!component.isVisible()) return List.of();
    if (isEmptyField(component)) return List.of(component);
    if (!(component instanceof Container parent)) return List.of();
    return Arrays.stream(parent.getComponents()).flatMap(child -> emptyIn(child).stream()).toList();
  }
}
