package playmark.compiler;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.tools.javac.api.BasicJavacTask;
import com.sun.tools.javac.api.JavacTool;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;

/** The game's sources, compiled in memory with guards added. No build script, processor or shipped class has a part. */
public final class Compilation {

  private static final int MAX_ERRORS = 20;
  private static final int MAX_RETRIES = 2;
  private static final Pattern MAIN = Pattern.compile("\\bvoid\\s+main\\s*\\(");
  private static final String CODE_TOO_LARGE = "compiler.err.limit.code";
  // Inline concatenation spares each playthrough the start-up cost of invokedynamic.
  // Each module is read at every start.
  private static final List<String> OPTIONS = List.of(
    "-proc:none",
    "-g",
    "-nowarn",
    "-Xlint:none",
    "-implicit:none",
    // A missing library is named only after each use of its classes.
    "-Xmaxerrs",
    "1000",
    "-XDstringConcat=inline",
    "--limit-modules",
    "java.desktop,java.logging,java.net.http,java.sql"
  );

  public final Map<String, byte[]> classes = new TreeMap<>();
  /** The path of the source file of each class. */
  public final Map<String, String> sourceOf = new TreeMap<>();
  public final List<Map<String, Object>> errors = new ArrayList<>();
  public final Set<String> gaps = new LinkedHashSet<>();

  /** The imports that the compiler has refused, each as its file and line. */
  private final Set<String> badImports = new HashSet<>();
  private final Set<String> brokenFiles = new HashSet<>();
  /** The files with a method that became too long for a class file, once its drawing statements were marked. */
  private final Set<String> overlongFiles = new HashSet<>();

  public Compilation(Map<String, String> sources, String entry) throws IOException {
    compile(sources);
    // The compiler tells of only one such file at a time.
    for (int known = 0; overlongFiles.size() > known; compile(sources)) known = overlongFiles.size();
    if (Toolkit.IS_SWING && !errors.isEmpty()) compileAsAnEditorWould(sources, entry);
    if (errors.isEmpty()) classes.replaceAll((name, bytes) -> Linker.link(bytes, this::baseOf, gaps));
    else classes.clear();
  }

  /**
   * Eclipse and VS Code run a game in spite of an import that was added by mistake, or a broken file that the game doesn't
   * use. So this tries without the first and then without the second. Where that doesn't help, the first errors stand.
   */
  private void compileAsAnEditorWould(Map<String, String> sources, String entry) throws IOException {
    List<Map<String, Object>> firstErrors = List.copyOf(errors);
    Set<String> firstGaps = new LinkedHashSet<>(gaps);
    Map<String, String> kept = new TreeMap<>(sources);
    if (!badImports.isEmpty()) compile(kept);
    for (int tries = 0; tries < MAX_RETRIES && !brokenFiles.isEmpty() && !brokenFiles.contains(entry); tries++) {
      kept.keySet().removeAll(brokenFiles);
      compile(kept);
    }
    if (errors.isEmpty()) return;
    kept.keySet().removeAll(brokenFiles);
    if (brokenFiles.contains(entry) && kept.values().stream().anyMatch(MAIN.asPredicate())) {
      firstGaps.add(entry + " doesn't compile. It may be a draft, since another file has a main method too.");
    }
    errors.clear();
    errors.addAll(firstErrors);
    gaps.clear();
    gaps.addAll(firstGaps);
  }

  private void compile(Map<String, String> sources) throws IOException {
    errors.clear();
    gaps.clear();
    brokenFiles.clear();
    classes.clear();
    sourceOf.clear();
    JavacTool javac = JavacTool.create();
    try (StandardJavaFileManager files = javac.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8)) {
      files.setLocation(StandardLocation.CLASS_PATH, List.of(new File(System.getProperty("playmark.api"))));
      files.setLocation(StandardLocation.SOURCE_PATH, List.of());
      List<Source> units = new ArrayList<>();
      sources.forEach((path, text) -> units.add(new Source(path, withoutBadImports(path, text))));
      BasicJavacTask task = (BasicJavacTask) javac.getTask(
        Writer.nullWriter(),
        new Output(files),
        this::report,
        OPTIONS,
        null,
        units
      );
      Iterable<? extends CompilationUnitTree> trees = task.parse();
      if (!errors.isEmpty()) return;
      Instrumenter.instrument(task.getContext(), trees);
      FileCalls.redirect(task.getContext(), trees);
      if (Toolkit.IS_SWING) {
        DrawSites.mark(task.getContext(), trees, overlongFiles);
        FormCalls.add(task.getContext(), trees);
        SteadyHashes.add(task.getContext(), trees);
        task.analyze();
        if (!errors.isEmpty()) return;
        ThreadCalls.redirect(task.getContext(), trees);
      }
      task.generate();
    } catch (IllegalStateException | StackOverflowError crash) {
      errors.add(Map.of("message", "The compiler gave up on this code: " + crash.getClass().getSimpleName()));
      gaps.add("The compiler failed, which may not be the code's fault.");
    }
  }

  /** The lines keep their numbers. */
  private String withoutBadImports(String path, String text) {
    if (badImports.isEmpty()) return text;
    String[] lines = text.split("\\R", -1);
    for (int at = 0; at < lines.length; at++) if (badImports.contains(path + ":" + (at + 1))) lines[at] = "";
    return String.join("\n", lines);
  }

  private String baseOf(String internalName) {
    byte[] own = classes.get(internalName.replace('/', '.'));
    return own == null ? internalName : baseOf(Linker.superclassOf(own));
  }

  private void report(Diagnostic<? extends JavaFileObject> diagnostic) {
    if (diagnostic.getKind() != Diagnostic.Kind.ERROR) return;
    String text = diagnostic.getMessage(Locale.ROOT);
    String message = text
      .substring(0, Math.min(text.length(), 1000))
      .replaceAll("\\s*\n\\s*", "; ")
      .replaceAll(" +", " ");
    JavaFileObject source = diagnostic.getSource();
    boolean isInImport = source instanceof Source file && file.isImportAt(diagnostic.getLineNumber());
    if (gaps.size() < MAX_ERRORS) VersionGaps.explain(diagnostic.getCode(), message, isInImport).ifPresent(gaps::add);
    if (source instanceof Source file) brokenFiles.add(file.path);
    if (source instanceof Source file && diagnostic.getCode().equals(CODE_TOO_LARGE)) overlongFiles.add(file.path);
    if (isInImport) badImports.add(source.getName() + ":" + diagnostic.getLineNumber());
    if (errors.size() == MAX_ERRORS) return;
    errors.add(
      source == null
        ? Map.of("message", message)
        : Map.of(
            "message",
            message,
            "source",
            Map.of("file", source.getName(), "line", Math.max(1, diagnostic.getLineNumber()))
          )
    );
  }

  private static final class Source extends SimpleJavaFileObject {

    private final String path;
    private final String text;

    Source(String path, String text) {
      super(new File("/" + path).toURI(), Kind.SOURCE);
      this.path = path;
      this.text = text;
    }

    boolean isImportAt(long line) {
      return text.lines().skip(Math.max(0, line - 1)).limit(1).anyMatch(words -> words.strip().startsWith("import "));
    }

    /** As `java Game.java` does, this takes a public class in a file of any name. Uploading often renames one. */
    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
      return (Toolkit.IS_SWING && !simpleName.endsWith("-info")) || super.isNameCompatible(simpleName, kind);
    }

    @Override
    public String getName() {
      return path;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
      return text;
    }
  }

  private final class Output extends ForwardingJavaFileManager<JavaFileManager> {

    Output(JavaFileManager files) {
      super(files);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
      Location location,
      String name,
      JavaFileObject.Kind kind,
      FileObject source
    ) {
      sourceOf.put(name, source.getName());
      return new SimpleJavaFileObject(URI.create("memory:/output"), kind) {
        @Override
        public OutputStream openOutputStream() {
          return new ByteArrayOutputStream() {
            @Override
            public void close() {
              classes.put(name, toByteArray());
            }
          };
        }
      };
    }
  }
}
