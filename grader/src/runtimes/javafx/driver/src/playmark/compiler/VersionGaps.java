package playmark.compiler;

import java.lang.reflect.Member;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells the compile errors that a newer JDK or JavaFX, or a library that the student's build fetches, might not give.
 * Only JavaFX 11 is at hand, so whatever one of its classes lacks may be in a later one, unless it is a misspelling.
 */
final class VersionGaps {

  private static final int NEWEST_JDK = 25;
  private static final Pattern MISSING_IN_JAVAFX = Pattern.compile(
    "symbol: \\w+ (?<name>\\w+).*location: (?:variable \\w+ of type|\\w+) (?<owner>javafx\\.[\\w.]+)"
  );
  /** What Java 8 took, and later versions have dropped or made a keyword of. */
  private static final Pattern DROPPED = Pattern.compile(
    "symbol: method (suspend|resume)\\(\\)|package javax\\.xml\\.bind|restricted identifier|underscore|reference to Record is ambiguous"
  );
  /** A shorter name is within two letters of too many others. */
  private static final int SHORTEST_MISSPELLING = 6;

  private VersionGaps() {}

  static Optional<String> explain(String code, String message, boolean isInImport) {
    int jdk = Runtime.version().feature();
    if (code.contains("preview") || jdk < NEWEST_JDK) {
      return Optional.of("This was compiled with JDK " + jdk + ". A newer JDK may accept what it refused: " + message);
    }
    if (DROPPED.matcher(message).find()) return Optional.of("An older JDK may accept what this one refused: " + message);
    Matcher missing = MISSING_IN_JAVAFX.matcher(message);
    if (missing.find() && !isMisspelt(missing.group("name"), missing.group("owner"))) {
      return Optional.of("This was compiled with JavaFX 11. A newer JavaFX may accept what it refused: " + message);
    }
    // A course's own library may have any name. The JDK's packages are all here, so one of those is misspelt.
    String library = isInImport && Toolkit.IS_SWING ? "(?!javax?\\b)" : "(org|com|io|net|lombok|javafx)\\b";
    if (code.contains("not.visible") || (code.contains("doesnt.exist") && message.matches("package " + library + ".*"))) {
      return Optional.of("The game uses a library that the grader doesn't have: " + message);
    }
    return Optional.empty();
  }

  private static boolean isMisspelt(String name, String owner) {
    try {
      Class<?> type = Class.forName(owner, false, VersionGaps.class.getClassLoader());
      return Stream.<Member>concat(Arrays.stream(type.getMethods()), Arrays.stream(type.getFields()))
        .map(Member::getName)
        .anyMatch(
          known -> known.equalsIgnoreCase(name) || (name.length() >= SHORTEST_MISSPELLING && isNear(name, known))
        );
    } catch (ClassNotFoundException | LinkageError notAClass) {
      return false;
    }
  }

  /** Whether two names are the same but for a stretch of up to two letters. */
  private static boolean isNear(String one, String other) {
    int shorter = Math.min(one.length(), other.length());
    int start = 0;
    while (start < shorter && one.charAt(start) == other.charAt(start)) start++;
    int end = 0;
    while (start + end < shorter && one.charAt(one.length() - 1 - end) == other.charAt(other.length() - 1 - end)) end++;
    return Math.max(one.length(), other.length()) - start - end <= 2;
  }
}
