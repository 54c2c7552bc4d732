package playmark.swing;

import java.awt.Dialog;
import java.awt.Frame;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Window;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import playmark.scene.Drawn;
import playmark.scene.Ink;
import playmark.scene.Screen;

/** What a player sees of the desk: the paint of its windows, from the corner of the field. */
public record View(
  String title,
  Rectangle field,
  Rectangle surround,
  int background,
  List<Object> paint,
  int frameMarginPx
) {
  /** Null where no window shows. */
  public static View of(Desk desk) {
    Map<Window, Point> corners = desk.corners();
    if (corners.isEmpty()) return null;
    Window main = corners.keySet().iterator().next();
    Rectangle field = Desk.fieldOf(main);
    Rectangle surround = new Rectangle(field.getSize());
    int background = main.getBackground().getRGB() & 0xffffff;
    List<Object> paint = new ArrayList<>();
    for (Map.Entry<Window, Point> corner : corners.entrySet()) {
      Point shift = corner.getValue();
      Rectangle inside = Desk.insideOf(corner.getKey());
      inside.translate(shift.x, shift.y);
      surround.add(inside);
      for (Sheet.Mark mark : desk.marksOf(corner.getKey())) {
        Drawn drawn = mark.drawn();
        boolean isBackground = corner.getKey() == main && drawn.form().equals("rectangle") && drawn.color() != Ink.NONE;
        if (isBackground && Sheet.isWithin(field, grown(mark))) {
          background = Ink.mix(background, drawn.color(), drawn.opacity());
          continue;
        }
        float[] points = drawn.points().clone();
        for (int at = 0; at < points.length; at++) points[at] += at % 2 == 0 ? shift.x : shift.y;
        paint.add(
          drawn.at(points, drawn.color() == Ink.NONE ? Ink.NONE : Ink.mix(background, drawn.color(), drawn.opacity()))
        );
      }
    }
    String title =
      main instanceof Frame frame ? frame.getTitle() : main instanceof Dialog dialog ? dialog.getTitle() : "";
    boolean isPacked = main.getSize().equals(main.getPreferredSize());
    int frameMarginPx = isPacked ? 0 : main.getInsets().top + main.getInsets().bottom;
    return new View(title, new Rectangle(field.getSize()), surround, background, paint, frameMarginPx);
  }

  /** Games often paint their background a pixel or two short of the edge. */
  private static Rectangle grown(Sheet.Mark mark) {
    Rectangle box = mark.seen().getBounds();
    box.grow(2, 2);
    return box;
  }

  public Map<String, Object> window(boolean isOpen) {
    Map<String, Object> window = new HashMap<>(Screen.window(title, field.width, field.height, background, isOpen));
    if (frameMarginPx > 0) window.put("frameMarginPx", frameMarginPx);
    if (!surround.equals(field)) window.put("surround", describe(surround));
    return window;
  }

  /** As a scene's box, whose y axis points up. */
  static Map<String, Object> describe(Rectangle box) {
    return Map.of("left", box.x, "right", box.x + box.width, "top", -box.y, "bottom", -box.y - box.height);
  }
}
