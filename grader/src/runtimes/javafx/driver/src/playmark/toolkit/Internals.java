package playmark.toolkit;

import com.sun.javafx.sg.prism.GrowableDataBuffer;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import javafx.scene.Scene;
import javafx.scene.canvas.Canvas;
import javafx.stage.Window;

/** All that the driver needs of OpenJFX 11's private members. */
public final class Internals {

  private static final Field CANVAS_COMMANDS = field(Canvas.class, "current");
  private static final Field WINDOWS = field(Window.class, "windows");
  private static final Field PULSE_LISTENER = field(Scene.class, "scenePulseListener");
  private static final Method APPLY_BOUNDS = method(Window.class, "applyBounds");
  private static final Method CLEAN_FOCUS = method(PULSE_LISTENER.getType(), "focusCleanup");
  private static final Method APPLY_CSS = method(Scene.class, "doCSSPass");

  private Internals() {}

  public static GrowableDataBuffer commandsOf(Canvas canvas) {
    return (GrowableDataBuffer) get(CANVAS_COMMANDS, canvas);
  }

  /** What a real pulse does before it renders. */
  public static void arrange(Window window) {
    Scene scene = window.getScene();
    invoke(APPLY_BOUNDS, window);
    invoke(CLEAN_FOCUS, get(PULSE_LISTENER, scene));
    invoke(APPLY_CSS, scene);
    scene.getRoot().layout();
  }

  /** Unlike closing them, this runs none of the game's handlers. */
  public static void forgetWindows() {
    ((List<?>) get(WINDOWS, null)).clear();
  }

  private static Object get(Field field, Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  private static void invoke(Method method, Object owner) {
    try {
      method.invoke(owner);
    } catch (IllegalAccessException | InvocationTargetException thrown) {
      throw new IllegalStateException(thrown);
    }
  }

  private static Field field(Class<?> type, String name) {
    try {
      Field field = type.getDeclaredField(name);
      field.setAccessible(true);
      return field;
    } catch (NoSuchFieldException otherVersion) {
      throw new IllegalStateException("This is not OpenJFX 11.", otherVersion);
    }
  }

  private static Method method(Class<?> type, String name) {
    try {
      Method method = type.getDeclaredMethod(name);
      method.setAccessible(true);
      return method;
    } catch (NoSuchMethodException otherVersion) {
      throw new IllegalStateException("This is not OpenJFX 11.", otherVersion);
    }
  }
}
