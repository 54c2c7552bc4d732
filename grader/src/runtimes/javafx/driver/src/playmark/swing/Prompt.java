package playmark.swing;

import java.awt.Component;
import java.awt.Container;
import java.awt.Window;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import javax.swing.JDialog;
import javax.swing.JLabel;
import javax.swing.JOptionPane;
import javax.swing.text.JTextComponent;

/** A message box of `JOptionPane`'s, which is answered in words and not by a click. */
public record Prompt(JOptionPane pane) {
  static Prompt in(Window window) {
    if (!(window instanceof JDialog dialog)) return null;
    for (Component child : dialog.getContentPane().getComponents()) {
      if (child instanceof JOptionPane pane) return new Prompt(pane);
    }
    return null;
  }

  /** The one that the program waits for, if any. */
  public static Prompt on(Desk desk) {
    return in(desk.modal());
  }

  public String words() {
    String words = (wordsOf(pane.getMessage()) + listChoices()).replaceAll("<[^<>]*>", " ").replaceAll(" +", " ").strip();
    return words.substring(0, Math.min(words.length(), 2000));
  }

  /** The game's own buttons or list, as ` [One] [Two]`. */
  private String listChoices() {
    Object[] choices = pane.getWantsInput() ? pane.getSelectionValues() : pane.getOptions();
    if (choices == null) return "";
    return Arrays.stream(choices).map(choice -> " [" + wordsOf(choice) + "]").collect(Collectors.joining());
  }

  private static String wordsOf(Object message) {
    if (message instanceof Object[] parts) return Arrays.stream(parts)
      .map(Prompt::wordsOf)
      .collect(Collectors.joining(" "));
    if (message instanceof JLabel label) return String.valueOf(label.getText());
    if (message instanceof JTextComponent text) return text.isEditable() ? "" : text.getText();
    if (message instanceof Container panel) return wordsOf(panel.getComponents());
    return message instanceof Component ? "" : String.valueOf(message);
  }

  /** Types the text and presses the button of that name or else the first one. Null closes the box. */
  public void answer(String text) {
    Object[] options = pane.getOptions();
    if (text != null) fillIn(TextFields.emptyIn(pane), text);
    if (text == null) {
      pane.setValue(JOptionPane.CLOSED_OPTION);
    } else if (pane.getWantsInput()) {
      Object[] choices = pane.getSelectionValues();
      Object first = pane.getInitialSelectionValue();
      pane.setInputValue(
        choices != null ? named(choices, text, first) : text.isEmpty() && first != null ? first : text
      );
      pane.setValue(JOptionPane.OK_OPTION);
    } else if (options != null && options.length > 0) {
      pane.setValue(named(options, text, pane.getInitialValue()));
    } else {
      boolean refuses = List.of("n", "no", "cancel").contains(text.strip().toLowerCase(Locale.ROOT));
      int refusal =
        pane.getOptionType() == JOptionPane.OK_CANCEL_OPTION ? JOptionPane.CANCEL_OPTION : JOptionPane.NO_OPTION;
      pane.setValue(refuses ? refusal : JOptionPane.YES_OPTION);
    }
  }

  /** A message may be a form. Its words differ from field to field, as the names of two players must. */
  private static void fillIn(List<Component> fields, String text) {
    for (int at = 0; at < fields.size(); at++) {
      if (fields.get(at) instanceof JTextComponent field) field.setText(text.matches("\\d*") ? text : text + "a".repeat(at));
    }
  }

  private static Object named(Object[] options, String text, Object usual) {
    for (Object option : options) if (String.valueOf(option).equalsIgnoreCase(text)) return option;
    for (Object option : options) if (String.valueOf(option).startsWith(text + " ")) return option;
    return Arrays.asList(options).contains(usual) ? usual : options[0];
  }
}
