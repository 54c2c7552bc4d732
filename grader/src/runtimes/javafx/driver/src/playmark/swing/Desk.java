package playmark.swing;

import java.awt.Canvas;
import java.awt.Component;
import java.awt.Container;
import java.awt.Dialog;
import java.awt.Insets;
import java.awt.KeyboardFocusManager;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Window;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.swing.RepaintManager;
import javax.swing.SwingUtilities;

/**
 * One playthrough's windows. The one that holds the game's field comes first, and any others lie to its right, so that
 * none hides the game.
 */
public final class Desk {

  private static final int GAP_PX = 20;
  /** A component that is a smaller part of its window than this is a score board or one piece of the game. */
  private static final double LEAST_FIELD_SHARE = 0.4;
  private static final List<String> PAINTING = List.of("paint", "paintComponent");
  private static final ClassValue<Boolean> PAINTS_ITSELF = new ClassValue<>() {
    @Override
    protected Boolean computeValue(Class<?> type) {
      if (type == Canvas.class) return true;
      if (type.getClassLoader() == null) return false;
      for (Method method : type.getDeclaredMethods()) if (PAINTING.contains(method.getName())) return true;
      return get(type.getSuperclass());
    }
  };
  private static volatile Desk current;

  public final Keyboard keyboard = new Keyboard(this);
  public final Mouse mouse = new Mouse(this);
  /** Oldest first. */
  final List<Window> shown = new CopyOnWriteArrayList<>();
  final Map<Component, Control> controls = new LinkedHashMap<>();
  /** Of each window, and of each AWT canvas or panel, which nothing around it paints over. Outer ones come first. */
  private final Map<Component, Sheet> sheets = new LinkedHashMap<>();

  private Desk() {}

  public static Desk begin() {
    Awt.forgetWindows();
    current = new Desk();
    KeyboardFocusManager.setCurrentKeyboardFocusManager(current.keyboard);
    RepaintManager.setCurrentManager(new Repainter(current));
    return current;
  }

  static Desk current() {
    return current;
  }

  static boolean paintsItself(Component component) {
    return PAINTS_ITSELF.get(component.getClass());
  }

  /** The sheet that a component's paint goes to. */
  Sheet sheetOf(Component component) {
    if (component.isLightweight() && component.getParent() != null) return sheetOf(component.getParent());
    return sheets.computeIfAbsent(component, key -> new Sheet());
  }

  Collection<Sheet> allSheets() {
    return sheets.values();
  }

  /** All that shows in a window, from back to front. */
  List<Sheet.Mark> marksOf(Window window) {
    Sheet front = new Sheet();
    sheets.forEach((owner, sheet) -> {
      if (owner.isShowing() && SwingUtilities.getRoot(owner) == window) front.marks.addAll(sheet.marks);
    });
    for (Control control : controls.values()) {
      if (control.target.isShowing() && window.isAncestorOf(control.target)) control.paintOn(front);
    }
    front.marks.replaceAll(mark -> CutTexts.restore(mark, window));
    return front.marks;
  }

  void show(Window window, boolean isShown) {
    shown.remove(window);
    if (isShown) shown.add(window);
  }

  public boolean isEmpty() {
    return shown.isEmpty();
  }

  /** A hidden window keeps a real JVM alive too, until it is disposed of. */
  public boolean hasLiveWindow() {
    return !shown.isEmpty() || sheets.keySet().stream().anyMatch(Component::isDisplayable);
  }

  public boolean hasNewPaint() {
    for (Map.Entry<Component, Sheet> each : sheets.entrySet()) {
      if (each.getValue().hasChanged && each.getKey().isShowing()) return true;
    }
    return false;
  }

  /** How many marks have been painted on all windows so far. */
  long countMarks() {
    long count = 0;
    for (Sheet sheet : sheets.values()) count += sheet.count;
    return count;
  }

  public void settle() {
    sheets.values().forEach(Sheet::settle);
  }

  /** The window that takes all input, if there is one. */
  Dialog modal() {
    for (int at = shown.size() - 1; at >= 0; at--) if (
      shown.get(at) instanceof Dialog dialog && dialog.isModal()
    ) return dialog;
    return null;
  }

  static Rectangle boundsInWindow(Component component) {
    Rectangle bounds = new Rectangle(component.getSize());
    for (Component part = component; part != null && !(part instanceof Window); part = part.getParent()) {
      bounds.translate(part.getX(), part.getY());
    }
    return bounds;
  }

  /** Without its title bar and borders. */
  static Rectangle insideOf(Window window) {
    Insets edge = window.getInsets();
    int width = Math.max(1, window.getWidth() - edge.left - edge.right);
    return new Rectangle(edge.left, edge.top, width, Math.max(1, window.getHeight() - edge.top - edge.bottom));
  }

  /** What shows of the largest component that the game paints itself, or else the inside of the window. */
  static Rectangle fieldOf(Window window) {
    Rectangle inside = insideOf(window);
    Rectangle field = largestPainted(window, inside);
    return field != null && area(field) >= LEAST_FIELD_SHARE * area(inside) ? field : inside;
  }

  private static Rectangle largestPainted(Container parent, Rectangle inside) {
    Rectangle largest = null;
    for (Component child : parent.getComponents()) {
      if (!child.isVisible()) continue;
      Rectangle found = child instanceof Container inner ? largestPainted(inner, inside) : null;
      if ((found == null || area(found) < LEAST_FIELD_SHARE * area(inside)) && paintsItself(child)) {
        found = boundsInWindow(child).intersection(inside);
      }
      if (found != null && !found.isEmpty() && (largest == null || area(found) > area(largest))) largest = found;
    }
    return largest;
  }

  private static double area(Rectangle box) {
    return (double) box.width * box.height;
  }

  /** Each shown window but a message box, main one first, with the place of its corner from the corner of the field. */
  Map<Window, Point> corners() {
    List<Window> windows = new ArrayList<>(shown);
    windows.removeIf(window -> Prompt.in(window) != null);
    Map<Window, Point> corners = new LinkedHashMap<>();
    Window main = null;
    for (Window window : windows) if (main == null || weightOf(window) >= weightOf(main)) main = window;
    if (main == null) return corners;
    Rectangle field = fieldOf(main);
    corners.put(main, new Point(-field.x, -field.y));
    int top = -field.y;
    for (Window window : windows) {
      if (window == main) continue;
      corners.put(window, new Point(main.getWidth() - field.x + GAP_PX, top));
      top += window.getHeight() + GAP_PX;
    }
    return corners;
  }

  /** A window that the game paints itself counts for more than a menu of the same size. */
  private static double weightOf(Window window) {
    boolean isPainted = paintsItself(window) || largestPainted(window, insideOf(window)) != null;
    return area(insideOf(window)) * (isPainted ? 4 : 1);
  }
}
