package playmark.scene;

import com.sun.javafx.scene.text.FontHelper;
import javafx.scene.text.Font;

/** A font, with the fixed metrics of a typewriter's. */
public record Face(String family, float size, boolean bold) {
  public static Face of(Font font) {
    return (Face) FontHelper.getNativeFont(font);
  }

  public String style() {
    return bold ? "Bold" : "Regular";
  }

  public float ascent() {
    return size * 0.93f;
  }

  public float descent() {
    return size * 0.24f;
  }

  public float width(String text) {
    int longest = 0;
    for (String line : text.split("\n")) longest = Math.max(longest, line.length());
    return longest * size * 0.6f;
  }

  public float height(String text) {
    return text.split("\n", -1).length * (ascent() + descent());
  }
}
