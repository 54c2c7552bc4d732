package playmark.compiler;

import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Tells the compile errors that a newer JDK or JavaFX, or a library that the student's build fetches, might not
 * give.
 */
final class VersionGaps {

  private static final int NEWEST_JDK = 25;
  /** What JavaFX 12 to 25 added that a game might use. */
  private static final Pattern NEWER_JAVAFX = Pattern.compile(
    "\\b(isImageSmoothing|setImageSmoothing|subscribe|Subscription" +
      "|PixelBuffer|getPreferences|ColorScheme|isKeyLocked|isFocusVisible|isFocusWithin|setTabSize|SPLINE" +
      "|STEP_START|STEP_END|HeaderBar)\\b|(method|variable) (fill|stroke|map|flatMap|orElse|when|BACK|FORWARD)\\b.*location:.*" +
      "(Background|Border|Property|Binding|Observable|MouseButton)"
  );
  /** What Java 18 to 25 added to the library that a game might use. */
  private static final Pattern NEWER_LIBRARY = Pattern.compile(
    "symbol: \\w+ (clamp|ceilDiv|ceilMod|TAU|powExact|getFirst|getLast" +
      "|addFirst|addLast|removeFirst|removeLast|reversed|firstEntry|lastEntry|Sequenced\\w+|repeat" +
      "|splitWithDelimiters|newHashMap|newHashSet|threadId|ofVirtual|startVirtualThread|IO|gather|Gatherers)\\b"
  );

  private VersionGaps() {}

  static Optional<String> explain(String code, String message) {
    int jdk = Runtime.version().feature();
    boolean unresolved = code.contains("cant.resolve") || code.contains("cant.apply");
    if (
      code.contains("preview") ||
      (jdk < NEWEST_JDK && (code.contains("feature.not.supported") || isNewerJava(code, message)))
    ) {
      return Optional.of("This was compiled with JDK " + jdk + ". A newer JDK may accept what it refused: " + message);
    }
    if (unresolved && NEWER_JAVAFX.matcher(message).find()) {
      return Optional.of("This was compiled with JavaFX 11. A newer JavaFX may accept what it refused: " + message);
    }
    if (
      code.contains("not.visible") ||
      (code.contains("doesnt.exist") && message.matches("package (org|com|io|net|lombok)\\b.*"))
    ) {
      return Optional.of("The game uses a library that the grader doesn't have: " + message);
    }
    return Optional.empty();
  }

  private static boolean isNewerJava(String code, String message) {
    return NEWER_LIBRARY.matcher(message).find() || code.contains("underscore") || code.contains("call.must.be.first");
  }
}
