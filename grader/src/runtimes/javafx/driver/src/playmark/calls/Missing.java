package playmark.calls;

/** The game has no class, method or field that fits a call. */
final class Missing extends Exception {

  private static final long serialVersionUID = 1;

  Missing(String message) {
    super(message, null, false, false);
  }
}
