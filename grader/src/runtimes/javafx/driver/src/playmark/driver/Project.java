package playmark.driver;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The submission's files. The working folder is a writable copy of the project's folder, as in the student's editor.
 */
final class Project {

  /** Marks the files that we wrote: one that the game has written to bears another time. */
  private static final FileTime UNTOUCHED = FileTime.fromMillis(1_700_000_000_000L);
  /** What doesn't fit is written as an empty file, the largest first: mostly music, which is never played. */
  private static final long MAX_BYTES = 32 << 20;

  final String entry;
  final Map<String, String> sources = new TreeMap<>();
  private final Path folder = Path.of("").toAbsolutePath();
  private final Map<Path, byte[]> files = new HashMap<>();
  private final String prefix;

  Project(Map<?, ?> load) {
    entry = (String) load.get("entry");
    int source = ("/" + entry).lastIndexOf("/src/");
    prefix = source < 0 ? "" : entry.substring(0, source);
    List<?> sourcePaths = (List<?>) load.get("sources");
    for (Object item : (List<?>) load.get("files")) {
      String path = (String) ((Map<?, ?>) item).get("path");
      byte[] bytes = Base64.getDecoder().decode((String) ((Map<?, ?>) item).get("base64"));
      if (sourcePaths.contains(path)) sources.put(path, new String(bytes, StandardCharsets.UTF_8));
      else if (path.startsWith(prefix)) files.put(folder.resolve(path.substring(prefix.length())), bytes);
    }
    long total = 0;
    List<Path> smallestFirst = new ArrayList<>(files.keySet());
    smallestFirst.sort((a, b) ->
      files.get(a).length != files.get(b).length ? files.get(a).length - files.get(b).length : a.compareTo(b)
    );
    for (Path path : smallestFirst) if ((total += files.get(path).length) > MAX_BYTES) files.put(path, new byte[0]);
  }

  /** Where Maven, Gradle, the editors and a jar keep resources. */
  List<Path> resourceRoots() {
    List<Path> roots = new ArrayList<>();
    for (String root : List.of("src/main/resources", "src/resources", "resources", "res")) {
      roots.add(folder.resolve(root));
    }
    Path above = folder.resolve(entry.substring(prefix.length())).getParent();
    for (; above != null && above.startsWith(folder); above = above.getParent()) roots.add(above);
    return roots;
  }

  /** Makes the working folder what was handed in, rewriting only what the game changed. */
  void restore() throws IOException {
    clean(folder);
    for (Map.Entry<Path, byte[]> file : files.entrySet()) {
      if (file.getKey().toFile().exists()) continue;
      Files.createDirectories(file.getKey().getParent());
      Files.setLastModifiedTime(Files.write(file.getKey(), file.getValue()), UNTOUCHED);
    }
  }

  private void clean(Path parent) {
    File[] children = parent.toFile().listFiles();
    for (File child : children == null ? new File[0] : children) {
      if (files.containsKey(child.toPath()) && child.lastModified() == UNTOUCHED.toMillis()) continue;
      if (child.isDirectory() && !Files.isSymbolicLink(child.toPath())) clean(child.toPath());
      // This leaves a folder that still holds files.
      child.delete();
    }
  }
}
