package playmark.driver;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import playmark.hooks.FileSystem;
import playmark.swing.Form;

/**
 * The submission's files. The working folder is a writable copy of the project's folder, as in the student's editor.
 */
final class Project {

  /** Marks the files that we wrote: one that the game has written to bears another time. */
  private static final FileTime UNTOUCHED = FileTime.fromMillis(1_700_000_000_000L);
  private static final int MAX_RESOURCE_FOLDERS = 60;

  final String entry;
  final Map<String, String> sources = new TreeMap<>();
  private final Path folder = Path.of("").toAbsolutePath();
  private final Map<Path, byte[]> files = new HashMap<>();
  /** Large files, of which there is no second copy. */
  private final Set<Path> stored = new HashSet<>();
  private final String prefix;
  private String mainFile;

  Project(Map<?, ?> load) {
    entry = (String) load.get("entry");
    int source = ("/" + entry).lastIndexOf("/src/");
    prefix = source < 0 ? "" : entry.substring(0, source);
    List<?> sourcePaths = (List<?>) load.get("sources");
    for (Object item : (List<?>) load.get("files")) {
      String path = (String) ((Map<?, ?>) item).get("path");
      byte[] bytes = Base64.getDecoder().decode((String) ((Map<?, ?>) item).get("base64"));
      if (path.endsWith(".form")) Form.register(new String(bytes, StandardCharsets.UTF_8));
      if (sourcePaths.contains(path)) sources.put(path, new String(bytes, StandardCharsets.UTF_8));
      else if (path.startsWith(prefix)) files.put(folder.resolve(path.substring(prefix.length())), bytes);
    }
    FileSystem.lookAlsoIn(resourceRoots());
  }

  /** Appends each piece to its file. */
  void store(List<?> pieces) throws IOException {
    for (Object item : pieces) {
      String path = (String) ((Map<?, ?>) item).get("path");
      if (!path.startsWith(prefix)) continue;
      Path file = folder.resolve(path.substring(prefix.length()));
      stored.add(file);
      append(file, Base64.getDecoder().decode((String) ((Map<?, ?>) item).get("base64")));
    }
  }

  private static void append(Path file, byte[] bytes) throws IOException {
    Files.createDirectories(file.getParent());
    Files.write(file, bytes, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    Files.setLastModifiedTime(file, UNTOUCHED);
  }

  /** The large files that the game has changed, which can't be put back. */
  List<Path> lostFiles() {
    return stored.stream().filter(file -> !file.toFile().exists()).map(folder::relativize).toList();
  }

  /** The file whose `main` starts the game: a launcher class where there is one, and otherwise the entry file. */
  String mainFile() {
    if (mainFile == null) {
      String name = Pattern.quote(Path.of(entry).getFileName().toString().replace(".java", ""));
      Pattern launches = Pattern.compile("launch\\(\\s*([\\w.]+\\.)?" + name + "\\.class|\\b" + name + "\\.main\\(");
      Stream<String> launchers = sources.keySet().stream().filter(path -> launches.matcher(sources.get(path)).find());
      mainFile = launchers.filter(path -> !path.equals(entry)).findFirst().orElse(entry);
    }
    return mainFile;
  }

  boolean isForBlueJ() {
    return files.keySet().stream().anyMatch(file -> file.endsWith("package.bluej") || file.endsWith("bluej.pkg"));
  }

  /** The texts that may hold an applet's tag: its own source, and the project's web pages. */
  List<String> pages() {
    Stream<Path> pages = files.keySet().stream().filter(file -> file.toString().matches("(?i).*\\.html?")).sorted();
    Stream<String> texts = pages.map(page -> new String(files.get(page), StandardCharsets.UTF_8));
    return Stream.concat(Stream.of(sources.get(entry)), texts).toList();
  }

  /** Where Maven, Gradle, the editors and a jar keep resources. */
  List<Path> resourceRoots() {
    Set<Path> roots = new LinkedHashSet<>();
    for (String root : List.of("src/main/resources", "src/resources", "resources", "res")) {
      roots.add(folder.resolve(root));
    }
    Path above = folder.resolve(entry.substring(prefix.length())).getParent();
    for (; above != null && above.startsWith(folder); above = above.getParent()) roots.add(above);
    // An editor can be told to keep them in a folder of any name, and that setting is seldom handed in.
    Stream.concat(files.keySet().stream(), stored.stream())
      .flatMap(file -> Stream.iterate(file.getParent(), inner -> inner != null && inner.startsWith(folder), Path::getParent))
      .distinct()
      .sorted(Comparator.comparing(Path::getNameCount).thenComparing(Comparator.naturalOrder()))
      .limit(MAX_RESOURCE_FOLDERS)
      .forEach(roots::add);
    return List.copyOf(roots);
  }

  /** Makes the working folder what was handed in, rewriting only what the game changed. */
  void restore() throws IOException {
    clean(folder);
    for (Map.Entry<Path, byte[]> file : files.entrySet()) {
      if (!file.getKey().toFile().exists()) append(file.getKey(), file.getValue());
    }
  }

  private void clean(Path parent) {
    File[] children = parent.toFile().listFiles();
    for (File child : children == null ? new File[0] : children) {
      boolean wasHandedIn = files.containsKey(child.toPath()) || stored.contains(child.toPath());
      if (wasHandedIn && child.lastModified() == UNTOUCHED.toMillis()) continue;
      if (child.isDirectory() && !Files.isSymbolicLink(child.toPath())) clean(child.toPath());
      // This leaves a folder that still holds files.
      child.delete();
    }
  }
}
