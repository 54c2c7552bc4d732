package playmark.swing;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Tells from a game's sources which kinds of input it may take. A listener can hang on any component at any time. */
public final class Listening {

  private static final String WIDGETS = "Button|Menu|Text(Field|Area)|PasswordField|Box\\b|Checkbox|JList|JSpinner|JSlider|JTabbedPane";
  private static final Pattern KEYS = Pattern.compile("Key[A-Z]|keyDown|InputMap|AWTEventListener|" + WIDGETS);
  private static final Pattern CLICKS = Pattern.compile("Mouse|mouse(Down|Up)|AWTEventListener|" + WIDGETS);
  private static final Pattern POINTER = Pattern.compile("mouse(Move|Drag|Enter)|MouseInfo|getMousePosition|AWTEventListener|Rollover");

  private Listening() {}

  /** As a scene's controls. */
  public static Map<String, Object> in(Collection<String> sources) {
    List<String> keys = mentions(sources, KEYS) ? Keyboard.namedIn(sources) : List.of();
    return Map.of(
      "pressKeys",
      keys,
      "releaseKeys",
      keys,
      "clicks",
      mentions(sources, CLICKS),
      "pointer",
      mentions(sources, POINTER),
      "focused",
      true
    );
  }

  private static boolean mentions(Collection<String> sources, Pattern words) {
    return sources.stream().anyMatch(words.asPredicate());
  }
}
