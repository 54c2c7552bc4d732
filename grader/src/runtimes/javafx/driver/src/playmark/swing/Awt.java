package playmark.swing;

import java.awt.AWTEvent;
import java.awt.Component;
import java.awt.Dialog;
import java.awt.EventQueue;
import java.awt.Font;
import java.awt.GraphicsEnvironment;
import java.awt.KeyboardFocusManager;
import java.awt.Toolkit;
import java.awt.Window;
import java.awt.event.WindowEvent;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.swing.JFrame;
import javax.swing.RepaintManager;
import javax.swing.UIManager;
import jdk.internal.misc.Unsafe;
import playmark.hooks.Hooks;
import sun.awt.AWTAccessor;
import sun.awt.AppContext;
import sun.font.FontDesignMetrics;

/** All that the driver needs of the private members of AWT and Swing. */
public final class Awt {

  /** Unless AWT is headless, these ask for native code of X11 as they load. */
  private static final String NATIVE_CLASSES = """
  AWTEvent Button Checkbox CheckboxMenuItem Choice Color Component Container Cursor Dialog Dimension Event FileDialog
  Font FontMetrics Frame Insets KeyboardFocusManager Label Menu MenuBar MenuComponent MenuItem Rectangle ScrollPane
  ScrollPaneAdjustable Scrollbar TextArea TextField Toolkit Window event.InputEvent event.KeyEvent event.MouseEvent""";

  private static boolean isInstalled;

  private Awt() {}

  /** Starts AWT headless, and then gives it our screen, toolkit and event queue. */
  public static synchronized void install() {
    if (isInstalled) return;
    isInstalled = true;
    try {
      for (String name : NATIVE_CLASSES.split("\\s+")) Class.forName("java.awt." + name);
      FontDesignMetrics.getMetrics(new Font(Font.DIALOG, Font.PLAIN, 12)).stringWidth("0");
      GraphicsEnvironment.getLocalGraphicsEnvironment();
      Field screen = Class.forName("java.awt.GraphicsEnvironment$LocalGE").getDeclaredField("INSTANCE");
      Unsafe unsafe = Unsafe.getUnsafe();
      unsafe.putReference(unsafe.staticFieldBase(screen), unsafe.staticFieldOffset(screen), new Monitor());
      field(GraphicsEnvironment.class, "headless").set(null, false);
      // The first window would close a splash screen, in native code.
      ((AtomicBoolean) field(Window.class, "beforeFirstWindowShown").get(null)).set(false);
      AppContext context = AppContext.getAppContext();
      DeskToolkit toolkit = new DeskToolkit();
      field(Toolkit.class, "toolkit").set(null, toolkit);
      context.put(AppContext.EVENT_QUEUE_KEY, toolkit.queue);
      // AWT's own components ask to be repainted through a second queue, which must feed ours too.
      Constructor<?> posted = Class.forName("sun.awt.PostEventQueue").getDeclaredConstructor(EventQueue.class);
      context.put("PostEventQueue", open(posted).newInstance(toolkit.queue));
      AWTAccessor.getEventQueueAccessor().setFwDispatcher(toolkit.queue, new Events.Dispatcher());
      // A modal dialog gives the event thread a filter, so there must be one, though it never starts.
      Constructor<?> thread = Class.forName("java.awt.EventDispatchThread").getDeclaredConstructor(
        ThreadGroup.class,
        String.class,
        EventQueue.class
      );
      field(EventQueue.class, "dispatchThread").set(
        toolkit.queue,
        open(thread).newInstance(null, "unused", toolkit.queue)
      );
      toolkit.addAWTEventListener(Awt::exitOnClose, AWTEvent.WINDOW_EVENT_MASK);
      UIManager.getLookAndFeel();
    } catch (ReflectiveOperationException otherVersion) {
      throw new IllegalStateException("The driver doesn't fit this JDK's AWT.", otherVersion);
    }
  }

  /** A frame would end the driver's own JVM. */
  private static void exitOnClose(AWTEvent event) {
    boolean exits =
      event.getSource() instanceof JFrame frame && frame.getDefaultCloseOperation() == JFrame.EXIT_ON_CLOSE;
    if (exits && event.getID() == WindowEvent.WINDOW_CLOSING) Hooks.exit(0);
  }

  /** Unlike closing them, this runs none of the game's handlers. */
  static void forgetWindows() {
    try {
      ((Collection<?>) field(Window.class, "allWindows").get(null)).clear();
      ((Collection<?>) field(Dialog.class, "modalDialogs").get(null)).clear();
      Class<?> bindings = Class.forName("javax.swing.KeyboardManager");
      ((Map<?, ?>) field(bindings, "containerMap").get(field(bindings, "currentManager").get(null))).clear();
      AppContext.getAppContext().remove(Window.class);
    } catch (ReflectiveOperationException otherVersion) {
      throw new IllegalStateException(otherVersion);
    }
  }

  /** Swing repaints components in the order of their identity hashes, which differs from one playthrough to the next. */
  static void repaintInOrderOfAsking(RepaintManager repainter) {
    try {
      for (String name : List.of("dirtyComponents", "tmpDirtyComponents")) {
        field(RepaintManager.class, name).set(repainter, new LinkedHashMap<>());
      }
    } catch (ReflectiveOperationException otherVersion) {
      throw new IllegalStateException(otherVersion);
    }
  }

  /** The component of a window that last asked for the focus, if any did. */
  static Component lastToAskForFocus(Window window) {
    try {
      Method method = KeyboardFocusManager.class.getDeclaredMethod("getMostRecentFocusOwner", Window.class);
      return (Component) open(method).invoke(null, window);
    } catch (ReflectiveOperationException otherVersion) {
      throw new IllegalStateException(otherVersion);
    }
  }

  private static Field field(Class<?> type, String name) throws NoSuchFieldException {
    return open(type.getDeclaredField(name));
  }

  private static <T extends AccessibleObject> T open(T member) {
    member.setAccessible(true);
    return member;
  }
}
