package playmark.hooks;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Makes files behave as on Windows or macOS: either slash, any letter case, listings in name order, and text in
 * Windows' old encoding. The compiler puts these calls around the game's own, and each gives back the type that it
 * was given.
 */
public final class FileSystem {

  private static final Path WORKING_FOLDER = Path.of("").toAbsolutePath();
  private static final Pattern ELSEWHERE = Pattern.compile("/*([A-Za-z]:|Users|home)/.*");
  private static final Comparator<Object> NAME_ORDER = Comparator.comparing(
    Object::toString,
    String.CASE_INSENSITIVE_ORDER
  );

  private static List<Path> otherFolders = List.of();

  private FileSystem() {}

  /** Names the folders that the game may have been run from, other than the project's own. */
  public static void lookAlsoIn(List<Path> folders) {
    otherFolders = folders;
  }

  /** For a name, a `File` or a `Path`, the one that the game means. Anything else comes back as it is. */
  @SuppressWarnings("unchecked")
  public static <T> T find(T given) {
    if (given instanceof String name) return (T) locate(name);
    if (given instanceof Path path) return Files.exists(path) ? given : (T) Path.of(locate(path.toString()));
    if (given instanceof File file && file.getClass() == File.class) return (T) new File(locate(file.getPath()));
    return given;
  }

  private static String locate(String name) {
    if (name.isEmpty() || new File(name).exists()) return name;
    String path = name.replace('\\', '/');
    boolean isElsewhere = !path.startsWith("Users") && !path.startsWith("home") && ELSEWHERE.matcher(path).matches();
    if (path.startsWith(WORKING_FOLDER + "/")) path = path.substring(WORKING_FOLDER.toString().length() + 1);
    else if (path.startsWith("/") && !isElsewhere) return name;
    List<String> parts = Arrays.stream(path.split("/"))
      .filter(part -> !part.isEmpty())
      .toList();
    // The path may begin with folders around the project, which weren't handed in.
    for (int lost = 0; lost < parts.size(); lost++) {
      Path found = follow(WORKING_FOLDER, parts.subList(lost, parts.size()));
      if (Files.exists(found)) return WORKING_FOLDER.relativize(found).toString();
    }
    for (Path folder : otherFolders) {
      Path found = follow(folder, parts);
      if (Files.isRegularFile(found)) return WORKING_FOLDER.relativize(found).toString();
    }
    // It may be about to be made.
    List<String> made = isElsewhere ? parts.subList(parts.size() - 1, parts.size()) : parts;
    return made.isEmpty() ? name : WORKING_FOLDER.relativize(follow(WORKING_FOLDER, made)).toString();
  }

  /** The path below a folder, with each name that exists there spelt as it is. */
  public static Path follow(Path folder, List<String> names) {
    Path path = folder;
    for (String name : names) {
      String[] siblings = Files.exists(path.resolve(name)) ? null : path.toFile().list();
      Stream<String> alike = siblings == null ? Stream.empty() : Arrays.stream(siblings).filter(name::equalsIgnoreCase);
      path = path.resolve(alike.sorted().findFirst().orElse(name));
    }
    return path;
  }

  /** For a `File`, `Path` or stream of a file that is to be read with no stated encoding: its text in UTF-8. */
  @SuppressWarnings("unchecked")
  public static <T> T asUtf8(T given) {
    try {
      if (given instanceof Path path) return (T) utf8Copy(path);
      if (given instanceof File file && file.getClass() == File.class) return (T) utf8Copy(file.toPath()).toFile();
      if (given instanceof Resource resource) return (T) new Resource(resource.file, toUtf8(resource.readAllBytes()));
      if (given instanceof FileInputStream stream && stream.getClass() == FileInputStream.class) {
        return (T) new FileInputStream(temporaryFile(toUtf8(stream.readAllBytes())).toFile());
      }
    } catch (IOException unreadable) {
      // The game's own call fails next, with the usual message.
    }
    return given;
  }

  /** The same where a string is the file's name, and not text to read. */
  @SuppressWarnings("unchecked")
  public static <T> T findAsUtf8(T given) {
    T found = find(given);
    return found instanceof String name ? (T) asUtf8(new File(name)).getPath() : asUtf8(found);
  }

  private static Path utf8Copy(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    byte[] converted = toUtf8(bytes);
    return converted == bytes ? file : temporaryFile(converted);
  }

  private static byte[] toUtf8(byte[] bytes) {
    try {
      StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes));
      return bytes;
    } catch (CharacterCodingException notUtf8) {
      return new String(bytes, Charset.forName("windows-1252")).getBytes(StandardCharsets.UTF_8);
    }
  }

  private static Path temporaryFile(byte[] bytes) throws IOException {
    return Files.write(WORKING_FOLDER.resolve(".text-" + Arrays.hashCode(bytes)), bytes);
  }

  /** An array, a stream or a `DirectoryStream` of files, in name order. */
  @SuppressWarnings("unchecked")
  public static <T> T sorted(T listing) {
    if (listing instanceof File[] || listing instanceof String[]) Arrays.sort((Object[]) listing, NAME_ORDER);
    if (listing instanceof Stream<?> files) return (T) files.sorted(NAME_ORDER);
    if (!(listing instanceof DirectoryStream<?> folder)) return listing;
    List<Object> files = new ArrayList<>();
    folder.forEach(files::add);
    files.sort(NAME_ORDER);
    return (T) new DirectoryStream<Object>() {
      @Override
      public Iterator<Object> iterator() {
        return files.iterator();
      }

      @Override
      public void close() throws IOException {
        folder.close();
      }
    };
  }

  /** One of the game's resources, as `getResourceAsStream` gives it. */
  public static InputStream open(Path file) throws IOException {
    return new Resource(file, Files.readAllBytes(file));
  }

  /** It remembers its file, for an image that is made from it. */
  public static final class Resource extends ByteArrayInputStream {

    public final Path file;

    Resource(Path file, byte[] bytes) {
      super(bytes);
      this.file = file;
    }
  }
}
