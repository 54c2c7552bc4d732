package playmark.driver;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import playmark.calls.Caller;
import playmark.compiler.Compilation;
import playmark.compiler.GameLoader;
import playmark.compiler.Toolkit;
import playmark.swing.Awt;
import playmark.toolkit.StubToolkit;
import playmark.world.GameThread;
import playmark.world.Watchdog;
import playmark.world.World;

/** Speaks the driver protocol (runtimes/protocol.ts) on stdin and stdout. */
public final class Main {

  private Project project;
  private Compilation compilation;
  private Watchdog watchdog;
  private long outputBytes;
  private World world;
  private Playthrough playthrough;
  private Caller caller;

  Main() {}

  public static void main(String[] args) {
    PrintStream stderr = System.err;
    int status = 0;
    try {
      if (args.length > 0) Training.run(new Main(), args[0]);
      else new Main().serve();
    } catch (Throwable failure) {
      failure.printStackTrace(stderr);
      status = 1;
    }
    // An exit would run the game's shutdown hooks, but only an exit saves what training has recorded.
    if (args.length > 0) System.exit(status);
    Runtime.getRuntime().halt(status);
  }

  private void serve() throws IOException, InterruptedException {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8), 1 << 16);
    try (OutputStream out = new FileOutputStream(FileDescriptor.out)) {
      Runtime.Version version = Runtime.version();
      out.write(
        encode(Map.of("type", "ready", "version", version.feature() + "." + version.interim() + "." + version.update()))
      );
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        out.write(encode(answer(JsonParser.parse(line))));
      }
    }
  }

  private static byte[] encode(Object reply) {
    return (JsonWriter.write(reply) + "\n").getBytes(StandardCharsets.US_ASCII);
  }

  Map<String, Object> answer(Map<?, ?> request) throws IOException, InterruptedException {
    return switch ((String) request.get("op")) {
      case "load" -> load(request);
      case "store" -> {
        project.store((List<?>) request.get("files"));
        yield Map.of("type", "stored");
      }
      case "start" -> start(request);
      case "play" -> Map.of(
        "type",
        "played",
        "runs",
        playthrough.play((List<?>) request.get("steps")),
        "gaps",
        world.gaps()
      );
      case "calls" -> Map.of(
        "type",
        "called",
        "results",
        caller.run((List<?>) request.get("calls")),
        "gaps",
        world.gaps()
      );
      default -> throw new IllegalArgumentException("Unknown request " + request.get("op"));
    };
  }

  private Map<String, Object> load(Map<?, ?> request) throws IOException, InterruptedException {
    Map<?, ?> limits = (Map<?, ?>) request.get("limits");
    watchdog = new Watchdog(((Number) limits.get("stallCpuMs")).longValue());
    outputBytes = ((Number) limits.get("outputBytes")).longValue();
    project = new Project(request);
    Thread warming = new Thread(Toolkit.IS_SWING ? Awt::install : StubToolkit::install);
    warming.start();
    compilation = new Compilation(project.sources, project.entry);
    warming.join();
    List<String> gaps = compilation.gaps
      .stream()
      .limit(20)
      .map(gap -> gap.substring(0, Math.min(gap.length(), 1000)))
      .toList();
    return Map.of("type", "loaded", "errors", compilation.errors, "gaps", gaps);
  }

  private Map<String, Object> start(Map<?, ?> request) throws IOException {
    if (world != null) world.thread.end();
    if (world == null || !((Boolean) request.get("keepFiles"))) project.restore();
    Locale.setDefault(Locale.US);
    Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> {});
    GameLoader loader = new GameLoader(compilation, project.resourceRoots());
    world = World.begin(((Number) request.get("seed")).longValue(), new GameThread(loader, watchdog));
    project.lostFiles().forEach(file -> world.gap("changes to the large file " + file));
    Console console = new Console(world.thread, outputBytes);
    if (Toolkit.IS_SWING) {
      playthrough = new SwingPlaythrough(world, loader, console, project);
    } else {
      FxPlaythrough fx = new FxPlaythrough(world, loader, console, project, (Boolean) request.get("launch"));
      caller = new Caller(loader, world.thread, fx);
      playthrough = fx;
    }
    if (!compilation.errors.isEmpty()) playthrough.refuse(compilation.errors.get(0));
    return Map.of("type", "played", "runs", List.of());
  }
}
