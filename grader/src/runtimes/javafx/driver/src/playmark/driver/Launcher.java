package playmark.driver;

import com.sun.javafx.application.ParametersImpl;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import javafx.application.Application;
import playmark.compiler.GameLoader;
import playmark.hooks.Launch;
import playmark.world.GameThread;

/**
 * Does what `java` and `Application.launch` do: runs `main` as far as its call of `launch`, and makes the application.
 */
final class Launcher {

  /** From this version of Java on, `main` need not be static. */
  private static final int INSTANCE_MAIN_SINCE = 25;

  private Launcher() {}

  /** `mainFile` is the entry file, or another whose `main` launches it. */
  static Application construct(GameLoader loader, String entry, String mainFile) throws Exception {
    // Maven's plugin starts a game that has no `main`, and so do we.
    List<String> arguments = runMain(loader, mainFile).orElse(List.of());
    for (Class<?> type : loader.gameClasses()) {
      if (!Application.class.isAssignableFrom(type) || Modifier.isAbstract(type.getModifiers())) continue;
      if (!entry.equals(loader.sourceOf(type))) continue;
      Application application = (Application) instanceOf(type);
      ParametersImpl.registerParameters(application, new ParametersImpl(arguments));
      return application;
    }
    throw new IllegalStateException("no class extends javafx.application.Application");
  }

  /** The work of a Swing game's main thread. What it throws is passed on as it is. */
  static void runSwingMain(GameLoader loader, Project project) {
    GameThread.guard();
    try {
      if (runMain(loader, project.entry).isEmpty()) startWithoutMain(loader, project);
    } catch (Exception thrown) {
      Thread thread = Thread.currentThread();
      thread
        .getUncaughtExceptionHandler()
        .uncaughtException(thread, thrown instanceof InvocationTargetException ? thrown.getCause() : thrown);
    }
  }

  /** An applet needs no `main`, and in BlueJ a game is started by making its first object. */
  private static void startWithoutMain(GameLoader loader, Project project) throws ReflectiveOperationException {
    for (Class<?> type : loader.gameClasses()) {
      if (!project.entry.equals(loader.sourceOf(type)) || !Modifier.isPublic(type.getModifiers())) continue;
      if (type.getEnclosingClass() != null) continue;
      if (isApplet(type)) {
        Class.forName("playmark.swing.AppletViewer")
          .getMethod("show", Object.class, List.class)
          .invoke(null, instanceOf(type), project.pages());
      } else if (project.isForBlueJ()) instanceOf(type);
    }
  }

  /** JDK 26 has no applets, so they are known here only by name. */
  private static boolean isApplet(Class<?> type) {
    return type != null && (type.getName().equals("java.applet.Applet") || isApplet(type.getSuperclass()));
  }

  /** Gives the arguments that it passed to `launch`, or nothing where the file has no `main`. */
  private static Optional<List<String>> runMain(GameLoader loader, String file) throws Exception {
    for (Class<?> type : loader.gameClasses()) {
      if (!file.equals(loader.sourceOf(type))) continue;
      Method[] methods = type.getDeclaredMethods();
      Arrays.sort(methods, Comparator.comparing(Method::getParameterCount).reversed());
      for (Method method : methods) {
        if (!isMain(method)) continue;
        method.setAccessible(true);
        try {
          Object owner = Modifier.isStatic(method.getModifiers()) ? null : instanceOf(type);
          method.invoke(owner, method.getParameterCount() == 0 ? new Object[0] : new Object[] { new String[0] });
        } catch (InvocationTargetException thrown) {
          if (thrown.getCause() instanceof Launch launch) return Optional.of(launch.arguments);
          throw thrown;
        }
        return Optional.of(List.of());
      }
    }
    return Optional.empty();
  }

  private static Object instanceOf(Class<?> type) throws ReflectiveOperationException {
    Constructor<?> constructor = type.getDeclaredConstructor();
    constructor.setAccessible(true);
    return constructor.newInstance();
  }

  private static boolean isMain(Method method) {
    List<Class<?>> parameters = List.of(method.getParameterTypes());
    boolean takesArguments = parameters.isEmpty() || parameters.equals(List.of(String[].class));
    boolean mayStart = Modifier.isStatic(method.getModifiers()) || Runtime.version().feature() >= INSTANCE_MAIN_SINCE;
    return method.getName().equals("main") && mayStart && takesArguments;
  }
}
