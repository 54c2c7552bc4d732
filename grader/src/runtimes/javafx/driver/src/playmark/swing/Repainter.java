package playmark.swing;

import java.awt.Rectangle;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.swing.JComponent;
import javax.swing.RepaintManager;
import playmark.scene.Drawn;
import playmark.world.World;

/**
 * Repaints Swing's components.
 *
 * <p>macOS wipes a component before it is repainted, and other systems leave that to the component. So an animation
 * that never erases anything works on macOS and smears elsewhere, and is given the wipe. All other paint stays, since
 * a game from another system may paint only what has changed.
 */
final class Repainter extends RepaintManager {

  private final Desk desk;
  private final List<JComponent> dirty = new CopyOnWriteArrayList<>();
  /** Whether each of the game's components needs the wipe, once that is known. */
  private final Map<JComponent, Boolean> needsWipe = new IdentityHashMap<>();

  Repainter(Desk desk) {
    this.desk = desk;
    setDoubleBufferingEnabled(false);
    Awt.repaintInOrderOfAsking(this);
  }

  /** A component is painted whole, and so is the one that shows through it, so that no paint is cut in two. */
  @Override
  public void addDirtyRegion(JComponent component, int x, int y, int width, int height) {
    if (width <= 0 || height <= 0) return;
    JComponent whole = component;
    while (!whole.isOpaque() && whole.getParent() instanceof JComponent parent) whole = parent;
    boolean maySmear = Desk.paintsItself(whole) && needsWipe.getOrDefault(whole, true);
    if (maySmear && !dirty.contains(whole)) dirty.add(whole);
    super.addDirtyRegion(whole, 0, 0, whole.getWidth(), whole.getHeight());
  }

  @Override
  public void paintDirtyRegions() {
    List<JComponent> components = dirty.stream().filter(JComponent::isShowing).toList();
    dirty.clear();
    List<Sheet> sheets = components.stream().map(desk::sheetOf).toList();
    List<Long> firstMarks = sheets.stream().map(sheet -> sheet.count).toList();
    super.paintDirtyRegions();
    for (int at = 0; at < components.size(); at++) wipeIfNeeded(components.get(at), sheets.get(at), firstMarks.get(at));
  }

  private void wipeIfNeeded(JComponent component, Sheet sheet, long firstMark) {
    if (sheet.count == firstMark) return;
    Rectangle bounds = Desk.boundsInWindow(component);
    if (!needsWipe.containsKey(component)) {
      boolean erases = sheet.marks
        .stream()
        .filter(mark -> Sheet.isWithin(mark.seen(), bounds))
        .anyMatch(mark -> erases(mark, component, mark.number() >= firstMark));
      if (!erases && !isAnimating()) return;
      needsWipe.put(component, !erases);
    }
    if (needsWipe.get(component)) sheet.coverBefore(firstMark, bounds);
  }

  /** Whether it is the game's own backdrop, or new paint in the component's background colour. */
  private static boolean erases(Sheet.Mark mark, JComponent component, boolean isNew) {
    Drawn drawn = mark.drawn();
    boolean isLarge = mark.seen().getWidth() * mark.seen().getHeight() * 2 >= component.getWidth() * component.getHeight();
    boolean isBackdrop = drawn.owner() != null && isLarge && (drawn.isOpaqueBox() || drawn.form().equals("image"));
    return isBackdrop || (isNew && drawn.color() == (component.getBackground().getRGB() & 0xffffff));
  }

  private static boolean isAnimating() {
    return Math.min(Events.current().nextDueNanos(), World.current().thread.turns.nextWakeNanos()) != Long.MAX_VALUE;
  }
}
