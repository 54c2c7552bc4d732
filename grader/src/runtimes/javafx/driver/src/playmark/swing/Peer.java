package playmark.swing;

import java.awt.AWTEvent;
import java.awt.Canvas;
import java.awt.Color;
import java.awt.Component;
import java.awt.Container;
import java.awt.Dialog;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.Frame;
import java.awt.Graphics;
import java.awt.Insets;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Toolkit;
import java.awt.Window;
import java.awt.event.ComponentEvent;
import java.awt.event.PaintEvent;
import java.awt.event.WindowEvent;
import java.awt.peer.ComponentPeer;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.swing.SwingUtilities;
import playmark.toolkit.Inert;
import playmark.world.Clock;
import playmark.world.World;
import sun.font.FontDesignMetrics;

/**
 * The native half of a window, or of an AWT canvas or panel in one. All of them paint in the window's coordinates.
 */
final class Peer {

  /** A title bar and borders as on Windows, where most students' games are written. */
  private static final Insets FRAME_INSETS = new Insets(31, 8, 8, 8);
  private static final long FRAME_NANOS = 1_000_000_000L / Clock.FRAMES_PER_SECOND;

  private final Component target;
  private final Desk desk = Desk.current();
  private Picture backBuffer;
  private long flippedNanos = -FRAME_NANOS;
  /** The kinds of paint event that wait. Several of one kind that come before the painting are one request. */
  private final Set<Integer> pendingPaints = ConcurrentHashMap.newKeySet();
  private boolean hasOpened;

  private Peer(Component target) {
    this.target = target;
  }

  static <T> T of(Class<T> type, Component target) {
    Peer peer = new Peer(target);
    // Peers are made from the outside in, which is the order in which their sheets lie.
    peer.desk.sheetOf(target);
    Map<String, Function<Object[], Object>> answers = new HashMap<>();
    answers.put("getGraphics", args -> peer.graphics());
    answers.put("getInsets", args -> isDecorated(target) ? FRAME_INSETS.clone() : new Insets(0, 0, 0, 0));
    answers.put("getLocationOnScreen", args -> peer.locationOnScreen());
    answers.put("getPreferredSize", args -> target.getSize());
    answers.put("getMinimumSize", args -> new Dimension(1, 1));
    answers.put("getBoundsPrivate", args -> target.getBounds());
    answers.put("getFontMetrics", args -> FontDesignMetrics.getMetrics((Font) args[0]));
    answers.put("getColorModel", args -> Monitor.CONFIGURATION.getColorModel());
    answers.put("getGraphicsConfiguration", args -> Monitor.CONFIGURATION);
    answers.put("getAppropriateGraphicsConfiguration", args -> args[0]);
    answers.put("createImage", args -> args.length == 2 ? peer.blank((int) args[0], (int) args[1]) : null);
    answers.put("createVolatileImage", args ->
      Monitor.CONFIGURATION.createCompatibleVolatileImage((int) args[0], (int) args[1])
    );
    answers.put("getBackBuffer", args -> peer.backBuffer);
    answers.put("isFocusable", args -> false);
    answers.put("requestFocus", args -> true);
    answers.put("createBuffers", doing(args -> peer.backBuffer = peer.blank(target.getWidth(), target.getHeight())));
    answers.put("flip", doing(args -> peer.flip()));
    answers.put("setVisible", doing(args -> peer.show((boolean) args[0])));
    answers.put("dispose", doing(args -> peer.show(false)));
    answers.put("setBounds", doing(args -> peer.resize((int) args[4])));
    answers.put("handleEvent", doing(args -> peer.handle((AWTEvent) args[0])));
    answers.put("coalescePaintEvent", doing(args -> peer.pendingPaints.add(((PaintEvent) args[0]).getID())));
    if (target instanceof Window window) peer.giveDefaults(window);
    else peer.expose();
    if (!(target instanceof Container || target instanceof Canvas)) {
      Control control = new Control(target);
      control.answer(answers);
      peer.desk.controls.put(target, control);
    }
    return Inert.of(type, answers);
  }

  static Function<Object[], Object> doing(Consumer<Object[]> action) {
    return args -> {
      action.accept(args);
      return null;
    };
  }

  private static boolean isDecorated(Component component) {
    return component instanceof Frame frame
      ? !frame.isUndecorated()
      : component instanceof Dialog dialog && !dialog.isUndecorated();
  }

  private void giveDefaults(Window window) {
    if (!window.isBackgroundSet()) window.setBackground(Color.WHITE);
    if (!window.isForegroundSet()) window.setForeground(Color.BLACK);
    if (!window.isFontSet()) window.setFont(new Font(Font.DIALOG, Font.PLAIN, 12));
  }

  private Window window() {
    return target instanceof Window window ? window : SwingUtilities.getWindowAncestor(target);
  }

  private Point locationOnScreen() {
    Point place = Desk.boundsInWindow(target).getLocation();
    place.translate(window().getX(), window().getY());
    return place;
  }

  private Graphics graphics() {
    Rectangle place = Desk.boundsInWindow(target);
    Recorder recorder = new Recorder(desk.sheetOf(target), 0, 0);
    recorder.limit = recorder.clip = place;
    recorder.translate(place.x, place.y);
    recorder.setColor(target.getForeground());
    recorder.setBackground(target.getBackground());
    recorder.setFont(target.getFont());
    return recorder;
  }

  /** AWT fills a component's off-screen image with its background. */
  private Picture blank(int width, int height) {
    Picture picture = new Picture(null, width, height);
    Graphics graphics = picture.getGraphics();
    graphics.setColor(target.getBackground());
    graphics.fillRect(0, 0, width, height);
    return picture;
  }

  /** A loop that shows frames as fast as it can is held to the screen's rate. */
  private void flip() {
    graphics().drawImage(backBuffer, 0, 0, null);
    World world = World.current();
    long sinceNanos = world.clock.elapsedNanos() - flippedNanos;
    if (sinceNanos < FRAME_NANOS / 4 && world.thread.isGamesOwn()) world.thread.turns.sleep(FRAME_NANOS - sinceNanos);
    flippedNanos = world.clock.elapsedNanos();
  }

  private void show(boolean isShown) {
    if (target instanceof Window window) {
      if (isShown && window instanceof Frame frame && frame.getExtendedState() == Frame.MAXIMIZED_BOTH) {
        frame.setBounds(Monitor.BOUNDS);
      }
      desk.show(window, isShown);
      if (isShown && !hasOpened) post(new WindowEvent(window, WindowEvent.WINDOW_ACTIVATED));
      hasOpened |= isShown;
    }
    if (isShown) exposeAll(target);
  }

  private void resize(int operation) {
    if (operation == ComponentPeer.SET_LOCATION) return;
    // The event makes a window lay itself out anew.
    if (target instanceof Window) post(new ComponentEvent(target, ComponentEvent.COMPONENT_RESIZED));
    expose();
  }

  private static void exposeAll(Component component) {
    if (!component.isLightweight()) post(new PaintEvent(component, PaintEvent.PAINT, new Rectangle()));
    if (component instanceof Container parent) for (Component child : parent.getComponents()) exposeAll(child);
  }

  private void expose() {
    post(new PaintEvent(target, PaintEvent.PAINT, new Rectangle()));
  }

  static void post(AWTEvent event) {
    Toolkit.getDefaultToolkit().getSystemEventQueue().postEvent(event);
  }

  /** Forgets its own paint, which may be from another place or size, and what it now hides. */
  private void uncover() {
    desk.sheetOf(target).clear();
    if (!(target instanceof Window)) desk.sheetOf(target.getParent()).cover(Desk.boundsInWindow(target));
  }

  private void handle(AWTEvent event) {
    if (!(event instanceof PaintEvent) || !target.isShowing() || !pendingPaints.remove(event.getID())) return;
    if (event.getID() == PaintEvent.PAINT) {
      if (target instanceof Window && !target.isValid()) target.validate();
      uncover();
      graphics().clearRect(0, 0, target.getWidth(), target.getHeight());
      if (!target.getIgnoreRepaint()) target.paint(graphics());
    } else {
      target.update(graphics());
    }
  }
}
