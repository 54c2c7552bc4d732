package playmark.compiler;

import java.io.ByteArrayOutputStream;
import java.lang.invoke.MethodType;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import playmark.hooks.Hooks;
import playmark.hooks.Pools;
import playmark.hooks.Scheduler;
import playmark.hooks.SilentAudio;
import playmark.hooks.Swing;
import playmark.hooks.Time;
import playmark.world.World;

/**
 * Goes through a class's constant pool (JVMS 4.4), which names everything that the class uses. Static methods that have
 * a hook are pointed at it, and what has neither a hook nor a stand-in is reported as a gap.
 */
final class Linker {

  private static final int UTF8 = 1,
    LONG = 5,
    DOUBLE = 6,
    CLASS = 7,
    METHOD = 10;
  /** The bytes that follow each tag. */
  private static final int[] SIZES = { 0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2 };
  private static final int COUNT_AT = 8;

  /** The static methods that have a hook of the same name and type, as `owner.name`, and the classes of those hooks. */
  private static final Map<String, Class<?>> HOOKED = new HashMap<>();
  /** The classes that a stand-in takes the place of, and the name of each stand-in. */
  private static final Map<String, String> REPLACED = new LinkedHashMap<>();

  static {
    hook(Hooks.class, "java/lang/System.exit java/lang/Math.random java/util/Collections.shuffle");
    hook(Hooks.class, "javafx/application/Platform.exit javafx/application/Platform.setImplicitExit");
    hook(Time.class, "java/lang/System.nanoTime java/lang/System.currentTimeMillis java/lang/Thread.sleep");
    hook(Time.OfInstant.class, "java/time/Instant.now");
    hook(Time.OfLocalTime.class, "java/time/LocalTime.now");
    hook(Time.OfLocalDateTime.class, "java/time/LocalDateTime.now");
    for (String name : List.of("getClip", "getSourceDataLine", "getLine", "isLineSupported", "getAudioInputStream")) {
      hook(SilentAudio.class, "javax/sound/sampled/AudioSystem." + name);
    }
    for (String name : List.of("newFixedThreadPool", "newSingleThreadExecutor", "newCachedThreadPool")) {
      hook(Pools.class, "java/util/concurrent/Executors." + name);
    }
    if (Toolkit.IS_SWING) {
      hook(Scheduler.class, "java/util/concurrent/Executors.newSingleThreadScheduledExecutor");
      hook(Scheduler.class, "java/util/concurrent/Executors.newScheduledThreadPool");
      Class<?> appletAudio = Class.forName(Linker.class.getModule(), "playmark.hooks.AppletAudio");
      if (appletAudio != null) hook(appletAudio, "java/applet/Applet.newAudioClip");
      hook(Swing.class, "javax/swing/SwingUtilities.invokeAndWait java/awt/EventQueue.invokeAndWait");
      hook(Swing.class, "javax/swing/UIManager.setLookAndFeel javax/imageio/ImageIO.read");
      REPLACED.put("javax/swing/Timer", "playmark/hooks/SwingTimer");
      REPLACED.put("javax/swing/SwingWorker", "playmark/hooks/BackgroundWorker");
      REPLACED.put("java/util/TimerTask", "playmark/hooks/UtilTimer$Task");
      REPLACED.put("java/util/Timer", "playmark/hooks/UtilTimer");
    }
  }

  private static final List<Class<?>> HOOK_CLASSES = HOOKED.values()
    .stream()
    .distinct()
    .sorted(Comparator.comparing(Class::getName))
    .toList();
  /** Its owner in the class file is whichever subclass of `Application` calls it. */
  private static final Set<String> LAUNCH = Set.of(
    "launch([Ljava/lang/String;)V",
    "launch(Ljava/lang/Class;[Ljava/lang/String;)V"
  );
  private static final Set<String> STAND_INS = Set.of(
    "javafx/scene/media/Media",
    "javafx/scene/media/MediaPlayer",
    "javafx/scene/media/AudioClip"
  );
  private static final Pattern UNSUPPORTED = Pattern.compile(
    "javafx/(scene/web|embed|print|scene/robot)/.*" +
      "|javafx/scene/media/MediaView|java/awt/(Robot|Desktop)|javax/sound/midi/MidiSystem" +
      (Toolkit.IS_SWING
        ? "|javafx/.*|java/awt/(Choice|Checkbox|Menu.*)"
        : "|javax/swing/.*|java/awt/(Frame|Toolkit)|java/util/Timer|java/util/concurrent/ScheduledExecutorService") +
      "|java/sql/DriverManager|java/util/concurrent/ScheduledThreadPoolExecutor" +
      "|java/net/((Server|Datagram|Multicast)?Socket|http/.*)"
  );

  private final ByteBuffer file;
  private final int[] offsets;
  private final int end;

  private Linker(byte[] bytes) {
    file = ByteBuffer.wrap(bytes);
    offsets = new int[file.getChar(COUNT_AT)];
    int at = COUNT_AT + 2;
    for (int index = 1; index < offsets.length; index++) {
      int tag = bytes[at];
      offsets[index] = at;
      at += 1 + SIZES[tag] + (tag == UTF8 ? file.getChar(at + 1) : 0);
      if (tag == LONG || tag == DOUBLE) index++;
    }
    end = at;
  }

  private static void hook(Class<?> hooks, String methods) {
    for (String method : methods.split(" ")) HOOKED.put(method, hooks);
  }

  static String superclassOf(byte[] bytes) {
    Linker linker = new Linker(bytes);
    // After the pool come the flags, this class and its superclass.
    return linker.text(linker.entry(linker.end + 4) + 1);
  }

  /** `baseOf` gives the first class at or above one that is not the game's own. */
  static byte[] link(byte[] bytes, UnaryOperator<String> baseOf, Set<String> gaps) {
    Linker linker = new Linker(bytes);
    for (int at : linker.offsets) if (bytes[at] == METHOD) linker.linkMethod(at, baseOf, gaps);
    return linker.withHookClasses();
  }

  private void linkMethod(int at, UnaryOperator<String> baseOf, Set<String> gaps) {
    String owner = text(entry(at + 1) + 1);
    String name = text(entry(at + 3) + 1);
    String descriptor = text(entry(at + 3) + 3);
    boolean launches =
      LAUNCH.contains(name + descriptor) && baseOf.apply(owner).equals("javafx/application/Application");
    // A subclass of `Thread` calls `sleep` as its own, and can't declare one with the same type that isn't static.
    Class<?> hooks = HOOKED.get((name.equals("sleep") ? baseOf.apply(owner) : owner) + "." + name);
    if (launches) {
      pointAt(at, Hooks.class);
    } else if (hooks != null && has(hooks.getName(), name, descriptor)) {
      pointAt(at, hooks);
    } else if (STAND_INS.contains(owner) && !has(owner.replace('/', '.'), name, descriptor)) {
      gaps.add(World.describeGap(owner.replace('/', '.') + "." + name));
    } else if (owner.startsWith("java") && UNSUPPORTED.matcher(owner).matches()) {
      gaps.add(World.describeGap(owner.replace('/', '.')));
    }
  }

  private static boolean has(String type, String method, String descriptor) {
    try {
      Class<?>[] parameters = MethodType.fromMethodDescriptorString(descriptor, null).parameterArray();
      Class<?> owner = Class.forName(type, false, Linker.class.getClassLoader());
      return (method.equals("<init>") ? owner.getConstructor(parameters) : owner.getMethod(method, parameters)) != null;
    } catch (ReflectiveOperationException | TypeNotPresentException missing) {
      return false;
    }
  }

  private void pointAt(int method, Class<?> hooks) {
    file.putChar(method + 1, (char) (offsets.length + 2 * HOOK_CLASSES.indexOf(hooks) + 1));
  }

  /** The class file with two more entries for each class of hooks: its name, and the class. */
  private byte[] withHookClasses() {
    file.putChar(COUNT_AT, (char) (offsets.length + 2 * HOOK_CLASSES.size()));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(file.array(), 0, COUNT_AT + 2);
    for (int at : offsets) if (at > 0) copyEntry(at, out);
    int index = offsets.length;
    for (Class<?> hooks : HOOK_CLASSES) {
      byte[] name = hooks.getName().replace('.', '/').getBytes(StandardCharsets.UTF_8);
      ByteBuffer entries = ByteBuffer.allocate(name.length + 6);
      out.writeBytes(
        entries
          .put((byte) UTF8)
          .putChar((char) name.length)
          .put(name)
          .put((byte) CLASS)
          .putChar((char) index)
          .array()
      );
      index += 2;
    }
    out.write(file.array(), end, file.capacity() - end);
    return out.toByteArray();
  }

  private void copyEntry(int at, ByteArrayOutputStream out) {
    int tag = file.get(at);
    if (tag != UTF8) {
      out.write(file.array(), at, 1 + SIZES[tag]);
      return;
    }
    // Latin-1 keeps each byte as it is.
    String text = new String(file.array(), at + 3, file.getChar(at + 1), StandardCharsets.ISO_8859_1);
    for (Map.Entry<String, String> names : REPLACED.entrySet()) {
      text = text.equals(names.getKey())
        ? names.getValue()
        : text.replace(names.getKey() + ";", names.getValue() + ";");
    }
    out.writeBytes(
      ByteBuffer.allocate(3)
        .put((byte) UTF8)
        .putChar((char) text.length())
        .array()
    );
    out.writeBytes(text.getBytes(StandardCharsets.ISO_8859_1));
  }

  /** The offset of the entry whose index stands at `at`. */
  private int entry(int at) {
    return offsets[file.getChar(at)];
  }

  private String text(int at) {
    return new String(file.array(), entry(at) + 3, file.getChar(entry(at) + 1), StandardCharsets.UTF_8);
  }
}
