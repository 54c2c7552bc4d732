package playmark.swing;

import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import playmark.scene.Drawn;

/** Puts a thing elsewhere: in the game's variables, and at once in the paint, since painting may move a game on. */
public final class Staging {

  /** An outline lies this far outside the shape that it goes round. */
  private static final double OUTLINE_PX = 2;

  private Staging() {}

  /** Moves the middle of `shown` to a place, counted from the corner of the field. Null leaves an axis as it is. */
  public static void put(Desk desk, Drawn shown, Double x, Double y) {
    if (!(shown.owner() instanceof Drawn.Site site) || site.drawer() == null || site.box() == null) return;
    Rectangle2D box = boxOf(shown);
    double dx = x == null ? 0 : x - box.getCenterX();
    double dy = y == null ? 0 : y - box.getCenterY();
    double scale = Math.max(1, Math.rint(box.getWidth() / Math.max(1, site.box().getWidth())));
    if (!Coordinates.move(site.drawer(), site.box(), new Point2D.Double(dx / scale, dy / scale))) return;
    for (Sheet sheet : desk.allSheets()) {
      // Each run of a statement makes a site of its own, which tells this mark from all others.
      sheet.marks.stream().filter(mark -> mark.drawn().owner() == site).findFirst().ifPresent(mark -> shift(sheet, mark, dx, dy));
    }
  }

  /** What was painted on it, such as an outline or an eye, goes with it. */
  private static void shift(Sheet sheet, Sheet.Mark staged, double dx, double dy) {
    Rectangle2D reach = shifted(boxOf(staged.drawn()), -OUTLINE_PX, -OUTLINE_PX);
    reach.add(reach.getMaxX() + 2 * OUTLINE_PX, reach.getMaxY() + 2 * OUTLINE_PX);
    sheet.marks.replaceAll(mark -> {
      if (!Sheet.isWithin(boxOf(mark.drawn()), reach)) return mark;
      float[] points = mark.drawn().points().clone();
      for (int at = 0; at < points.length; at++) points[at] += (float) (at % 2 == 0 ? dx : dy);
      return new Sheet.Mark(mark.drawn().at(points, mark.drawn().color()), shifted(mark.seen(), dx, dy), mark.number());
    });
  }

  private static Rectangle2D shifted(Rectangle2D box, double dx, double dy) {
    return new Rectangle2D.Double(box.getX() + dx, box.getY() + dy, box.getWidth(), box.getHeight());
  }

  private static Rectangle2D boxOf(Drawn drawn) {
    float[] points = drawn.points();
    Rectangle2D box = new Rectangle2D.Double(points[0], points[1], 0, 0);
    for (int at = 2; at < points.length; at += 2) box.add(points[at], points[at + 1]);
    return box;
  }
}
