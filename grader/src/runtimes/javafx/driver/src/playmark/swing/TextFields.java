package playmark.swing;

import java.awt.Component;
import java.awt.Container;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.TextField;
import java.util.ArrayList;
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
    desk.corners().forEach((window, corner) -> collect(window, corner, places));
    return places;
  }

  private static boolean isEmptyField(Component component) {
    if (component instanceof TextField field) return field.isEditable() && field.getText().isEmpty();
    return component instanceof JTextField field && field.isEditable() && field.getDocument().getLength() == 0;
  }

  private static void collect(Component component, Point corner, List<Object> places) {
    if (!component.isVisible() || places.size() == MAX_FIELDS) return;
    if (isEmptyField(component)) {
      Rectangle box = Desk.boundsInWindow(component);
      places.add(Map.of("x", corner.x + box.getCenterX(), "y", -(corner.y + box.getCenterY())));
    } else if (component instanceof Container parent) {
      for (Component child : parent.getComponents()) collect(child, corner, places);
    }
  }
}
