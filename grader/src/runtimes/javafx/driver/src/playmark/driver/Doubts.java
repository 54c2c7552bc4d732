package playmark.driver;

import java.awt.HeadlessException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Tells an error that would show on any computer from one that this machine may have caused. Students rarely hand in a
 * game that fails to start on their own, so such a failure is taken to be ours.
 */
final class Doubts {

  /** How JavaFX, `ImageIcon` and `ImageIO` word a picture, a style sheet or an FXML file that isn't found. */
  private static final Pattern NO_RESOURCE = Pattern.compile(
    "Invalid URL|Input stream must not be null|Location is (required|not set)|getResource|URL.toExternalForm|input == null"
  );

  private Doubts() {}

  static Optional<String> explain(Throwable thrown, boolean isStarting) {
    Throwable cause = thrown;
    for (int depth = 0; depth < 10 && cause.getCause() != null; depth++) cause = cause.getCause();
    boolean isOwn = cause.getClass().getClassLoader() != null;
    if (
      cause instanceof IOException ||
      cause instanceof UncheckedIOException ||
      cause instanceof InvalidPathException ||
      (!isOwn && NO_RESOURCE.matcher(String.valueOf(cause.getMessage())).find())
    ) {
      return Optional.of("It may need a file, a folder or a connection that its author's computer has.");
    }
    boolean isMissingCode =
      cause instanceof IncompatibleClassChangeError ||
      cause instanceof UnsatisfiedLinkError ||
      cause instanceof ClassNotFoundException;
    if (isMissingCode) return Optional.of("It may need a library that its author's computer has.");
    if (String.valueOf(cause.getMessage()).contains("playmark.") || cause instanceof HeadlessException) {
      return Optional.of("That may be a fault of the grader's stand-in for the desktop.");
    }
    if (isStarting) return Optional.of(
      "It failed at once, so it may depend on something that its author's computer has."
    );
    return Optional.empty();
  }
}
