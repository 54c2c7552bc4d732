package playmark.swing;

import java.awt.Image;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import playmark.scene.Drawn;

/** The paint on one window or image, from back to front. Paint stays until something opaque covers it. */
final class Sheet {

  private static final int MAX_MARKS = 10_000;
  /** A smaller cover is checked only against what was there before this round of painting, to save time. */
  private static final double LARGE_PX = 100 * 100;
  private static final Map<Image, Sheet> OF_IMAGES = Collections.synchronizedMap(new WeakHashMap<>());

  /** `seen` is the part of the paint's box that lay within the clip. It is an edge of the clip where none did. */
  record Mark(Drawn drawn, Rectangle2D seen, long number) {}

  final List<Mark> marks = new ArrayList<>();
  /** Whether anything was painted since `settle`. */
  boolean hasChanged;
  /** How many marks it has been given, which is the number of the next. */
  long count;
  private int older;

  static Sheet of(Image image) {
    return OF_IMAGES.computeIfAbsent(image, key -> new Sheet());
  }

  static Sheet drawnOn(Image image) {
    return OF_IMAGES.get(image);
  }

  void add(Drawn drawn, Rectangle2D seen) {
    if (marks.size() == MAX_MARKS) {
      marks.subList(0, MAX_MARKS / 2).clear();
      older = 0;
    }
    Mark last = marks.size() > older ? marks.get(marks.size() - 1) : null;
    Optional<Drawn> box = last == null ? Optional.empty() : Hatching.join(last.drawn, drawn);
    if (box.isPresent()) marks.set(marks.size() - 1, new Mark(box.get(), last.seen.createUnion(seen), count++));
    else marks.add(new Mark(drawn, seen, count++));
    hasChanged = true;
  }

  void cover(Rectangle2D area) {
    boolean isLarge = area.getWidth() * area.getHeight() >= LARGE_PX;
    int checked = isLarge ? marks.size() : older;
    int kept = 0;
    int keptOlder = 0;
    for (int at = 0; at < checked; at++) {
      Mark mark = marks.get(at);
      if (isWithin(mark.seen, area)) continue;
      marks.set(kept++, mark);
      if (at < older) keptOlder++;
    }
    marks.subList(kept, checked).clear();
    older = keptOlder;
    hasChanged = true;
  }

  /** Covers only the marks that came before the one of this number. */
  void coverBefore(long number, Rectangle2D area) {
    int size = marks.size();
    marks.removeIf(mark -> mark.number < number && isWithin(mark.seen, area));
    older = Math.max(0, older - (size - marks.size()));
  }

  void clear() {
    marks.clear();
    older = 0;
  }

  /** Ends a round of painting. */
  void settle() {
    older = marks.size();
    hasChanged = false;
  }

  static boolean isWithin(Rectangle2D inner, Rectangle2D outer) {
    return (
      inner.getMinX() >= outer.getMinX() &&
      inner.getMinY() >= outer.getMinY() &&
      inner.getMaxX() <= outer.getMaxX() &&
      inner.getMaxY() <= outer.getMaxY()
    );
  }
}
