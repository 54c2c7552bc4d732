package playmark.swing;

import java.awt.AWTKeyStroke;
import java.awt.Component;
import java.awt.DefaultKeyboardFocusManager;
import java.awt.KeyEventDispatcher;
import java.awt.Window;
import java.awt.event.FocusEvent;
import java.awt.event.FocusListener;
import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.swing.JComponent;
import javax.swing.LayoutFocusTraversalPolicy;
import javax.swing.SwingUtilities;
import playmark.hooks.Time;

/** The focus, as a desktop would give it, and the keys that go there. The newest window is the active one. */
@SuppressWarnings("serial")
public final class Keyboard extends DefaultKeyboardFocusManager {

  /** Tk's names for the keys that AWT calls otherwise. */
  private static final Map<String, String> NAMES = Map.of(
    "Return",
    "ENTER",
    "BackSpace",
    "BACK_SPACE",
    "Prior",
    "PAGE_UP",
    "Next",
    "PAGE_DOWN",
    "Shift_L",
    "SHIFT",
    "Control_L",
    "CONTROL",
    "Alt_L",
    "ALT",
    "equal",
    "EQUALS"
  );
  private static final Map<String, Character> CHARACTERS = Map.of(
    "space",
    ' ',
    "Return",
    '\n',
    "BackSpace",
    '\b',
    "Tab",
    '\t',
    "Escape",
    '\033'
  );

  /** A key as a game's code names it: `VK_UP`, or `getKeyStroke("UP")`. */
  private static final Pattern NAMED = Pattern.compile(
    "(?:VK_|getKeyStroke\\(\"(?:pressed |released )?)([A-Z]+|\\d)\\b"
  );
  /** A letter that a key's character is compared with, and a number that its code is. */
  private static final Pattern LETTER = Pattern.compile("(?:==|case|getKeyStroke\\()\\s*'([A-Za-z])'");
  private static final Pattern CODE = Pattern.compile("(?:(?i:key\\w*(?:\\(\\))?)\\s*==|case)\\s*(\\d\\d)\\b");
  private static final List<String> USUAL_KEYS = List.of("Up", "Down", "Left", "Right", "space", "Return", "Escape");

  private final Desk desk;
  private final Map<Window, Component> owners = new IdentityHashMap<>();
  private final Map<Window, Component> askers = new IdentityHashMap<>();
  private Component owner;

  Keyboard(Desk desk) {
    this.desk = desk;
    setDefaultFocusTraversalPolicy(new LayoutFocusTraversalPolicy());
  }

  /** The keys that the sources name, and `*`, since a listener hears all keys. */
  static List<String> namedIn(Collection<String> sources) {
    Set<String> keys = new TreeSet<>(Set.of("*"));
    for (String source : sources) {
      for (Matcher found = NAMED.matcher(source); found.find(); ) {
        String name = found.group(1);
        if (name.length() == 1) keys.add(name.toLowerCase(Locale.ROOT));
        for (String key : USUAL_KEYS) if (NAMES.getOrDefault(key, key).equalsIgnoreCase(name)) keys.add(key);
      }
      if (!source.contains("getKey")) continue;
      LETTER.matcher(source).results().forEach(found -> keys.add(found.group(1).toLowerCase(Locale.ROOT)));
      CODE.matcher(source).results().forEach(found -> keys.addAll(keysWithCode(Integer.parseInt(found.group(1)))));
    }
    return List.copyOf(keys);
  }

  private static List<String> keysWithCode(int code) {
    if (code >= KeyEvent.VK_A && code <= KeyEvent.VK_Z) return List.of(Character.toString(Character.toLowerCase(code)));
    return USUAL_KEYS.stream().filter(key -> codeOf(key) == code).toList();
  }

  @Override
  public Component getFocusOwner() {
    return owner;
  }

  @Override
  public Window getActiveWindow() {
    return getFocusedWindow();
  }

  @Override
  public Window getFocusedWindow() {
    if (desk.modal() != null) return desk.modal();
    return desk.shown.isEmpty() ? null : desk.shown.get(desk.shown.size() - 1);
  }

  /** Called whenever the program has come to rest, which is when a desktop's focus events would arrive. */
  public void settleFocus() {
    Window window = getFocusedWindow();
    if (window == null) return;
    Component asker = Awt.lastToAskForFocus(window);
    Component next = askers.put(window, asker) != asker && canTake(asker) ? asker : owners.get(window);
    if (!canTake(next)) next = window.getFocusTraversalPolicy().getInitialComponent(window);
    if (next == null) next = window;
    owners.put(window, next);
    if (next == owner) return;
    owner = next;
    for (FocusListener listener : next.getFocusListeners())
      listener.focusGained(new FocusEvent(next, FocusEvent.FOCUS_GAINED));
  }

  private static boolean canTake(Component component) {
    return component != null && component.isShowing() && component.isFocusable();
  }

  public void press(String name, boolean down) {
    if (owner == null || !owner.isShowing()) return;
    char character = name.length() == 1 ? name.charAt(0) : CHARACTERS.getOrDefault(name, KeyEvent.CHAR_UNDEFINED);
    send(down ? KeyEvent.KEY_PRESSED : KeyEvent.KEY_RELEASED, codeOf(name), character);
    if (down && character != KeyEvent.CHAR_UNDEFINED) send(KeyEvent.KEY_TYPED, KeyEvent.VK_UNDEFINED, character);
  }

  private static int codeOf(String name) {
    if (name.length() == 1) return KeyEvent.getExtendedKeyCodeForChar(name.charAt(0));
    try {
      return AWTKeyStroke.getAWTKeyStroke(NAMES.getOrDefault(name, name.toUpperCase(Locale.ROOT))).getKeyCode();
    } catch (IllegalArgumentException unknown) {
      return KeyEvent.VK_UNDEFINED;
    }
  }

  private void send(int type, int code, char character) {
    int modifiers = Character.isUpperCase(character) ? InputEvent.SHIFT_DOWN_MASK : 0;
    KeyEvent event = new KeyEvent(owner, type, Time.currentTimeMillis(), modifiers, code, character);
    List<KeyEventDispatcher> dispatchers = getKeyEventDispatchers();
    if (dispatchers != null && dispatchers.stream().anyMatch(dispatcher -> dispatcher.dispatchKeyEvent(event))) return;
    dispatchKeyEvent(event);
    // A Swing component looks through its window's key bindings by itself.
    if (!event.isConsumed() && !(event.getComponent() instanceof JComponent)) SwingUtilities.processKeyBindings(event);
  }
}
