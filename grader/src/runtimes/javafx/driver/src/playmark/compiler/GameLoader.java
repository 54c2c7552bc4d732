package playmark.compiler;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import playmark.hooks.FileSystem;
import playmark.world.World;

/** One playthrough's copy of the game's classes, with fresh static fields, and its resources. */
public final class GameLoader extends ClassLoader {

  private static final Pattern PICTURE = Pattern.compile("(?i)\\.(png|jpe?g|gif|bmp)$");

  private final Compilation compilation;
  private final List<Path> resourceRoots;
  private final List<String> packageFolders;

  public GameLoader(Compilation compilation, List<Path> resourceRoots) {
    super(GameLoader.class.getClassLoader());
    this.compilation = compilation;
    this.resourceRoots = resourceRoots;
    packageFolders = compilation.classes
      .keySet()
      .stream()
      .map(name -> name.substring(0, name.lastIndexOf('.') + 1).replace('.', '/'))
      .filter(folder -> !folder.isEmpty())
      .distinct()
      .toList();
  }

  public List<Class<?>> gameClasses() throws ClassNotFoundException {
    List<Class<?>> classes = new ArrayList<>();
    for (String name : compilation.classes.keySet()) classes.add(loadClass(name));
    return classes;
  }

  public String sourceOf(Class<?> type) {
    return compilation.sourceOf.get(type.getName());
  }

  /** By its full name, or for one of the game's by the end of it: `GameMap.Tile` is `game.GameMap$Tile`. */
  public Class<?> named(String name) throws ClassNotFoundException {
    String best = null;
    for (String known : compilation.classes.keySet()) {
      boolean fits = ("." + known.replace('$', '.')).endsWith("." + name.replace('$', '.'));
      if (fits && (best == null || known.length() < best.length())) best = known;
    }
    return loadClass(best == null ? name : best);
  }

  /** An error as a scene has it: the root cause, and the innermost place in the game's own files. */
  public Map<String, Object> describe(Throwable thrown) {
    Throwable cause = thrown;
    for (int depth = 0; depth < 10 && cause.getCause() != null; depth++) cause = cause.getCause();
    Map<String, Object> error = new LinkedHashMap<>();
    // A game's own exception could run its code in toString.
    String message = cause.getClass().getClassLoader() == this ? cause.getClass().getName() : cause.toString();
    error.put(
      "message",
      message.substring(0, Math.min(message.length(), 1000)).replaceFirst("^java\\.(\\w+\\.)+(?=[A-Z])", "")
    );
    for (StackTraceElement frame : cause.getStackTrace()) {
      String file = compilation.sourceOf.get(frame.getClassName());
      if (file == null || frame.getLineNumber() < 1) continue;
      error.put("source", Map.of("file", file, "line", frame.getLineNumber()));
      break;
    }
    return error;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    byte[] bytes = compilation.classes.get(name);
    if (bytes == null) return super.loadClass(name, resolve);
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
    }
  }

  @Override
  public URL getResource(String name) {
    Path file = find(name);
    try {
      return file == null ? super.getResource(name) : file.toUri().toURL();
    } catch (MalformedURLException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  @Override
  public InputStream getResourceAsStream(String name) {
    Path file = find(name);
    try {
      return file == null ? super.getResourceAsStream(name) : FileSystem.open(file);
    } catch (IOException unreadable) {
      return null;
    }
  }

  /** Letter case is ignored as a last resort, as on the Windows or macOS machine that the game was written on. */
  private Path find(String name) {
    // A package's folder need not exist below each root, so a `..` that leaves it is taken out first.
    String plain = Path.of(name.replace('\\', '/')).normalize().toString();
    Path file = findBelowRoots(plain);
    // Sources and their pictures may have been handed in without the folders of their package.
    for (String folder : packageFolders) {
      if (file == null && plain.startsWith(folder)) file = findBelowRoots(plain.substring(folder.length()));
    }
    if (file == null && Toolkit.IS_SWING && PICTURE.matcher(name).find()) World.current().lacksPicture();
    return file;
  }

  private Path findBelowRoots(String name) {
    for (Path root : resourceRoots) {
      Path file = FileSystem.follow(root, List.of(name.split("/")));
      if (Files.exists(file)) return file;
    }
    return null;
  }
}
