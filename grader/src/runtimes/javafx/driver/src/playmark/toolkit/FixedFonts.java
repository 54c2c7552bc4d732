package playmark.toolkit;

import com.sun.javafx.geom.BaseBounds;
import com.sun.javafx.geom.Path2D;
import com.sun.javafx.geom.RectBounds;
import com.sun.javafx.scene.text.FontHelper;
import com.sun.javafx.scene.text.TextLayout;
import com.sun.javafx.scene.text.TextLayoutFactory;
import com.sun.javafx.scene.text.TextLine;
import com.sun.javafx.tk.FontLoader;
import com.sun.javafx.tk.FontMetrics;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import javafx.scene.text.Font;
import javafx.scene.text.FontPosture;
import javafx.scene.text.FontWeight;
import playmark.scene.Face;

/** Every font exists, and all have the same metrics: what a game measures doesn't depend on the machine. */
final class FixedFonts extends FontLoader implements TextLayoutFactory {

  private static final String DEFAULT_FAMILY = "System";
  private static final float DEFAULT_SIZE = 13;

  @Override
  public void loadFont(Font font) {
    String name = font.getName();
    Face face = new Face(name.replaceFirst(" (Regular|Bold)$", ""), (float) font.getSize(), name.endsWith(" Bold"));
    FontHelper.setNativeFont(font, face, name, face.family(), face.style());
  }

  @Override
  public Font font(String family, FontWeight weight, FontPosture posture, float size) {
    Face face = new Face(family, size, weight != null && weight.getWeight() >= FontWeight.BOLD.getWeight());
    return FontHelper.nativeFont(face, family + " " + face.style(), family, face.style(), size);
  }

  @Override
  public Font[] loadFont(InputStream file, double size, boolean all) {
    return new Font[] { font(DEFAULT_FAMILY, null, null, (float) size) };
  }

  @Override
  public Font[] loadFont(String url, double size, boolean all) {
    return loadFont(InputStream.nullInputStream(), size, all);
  }

  @Override
  public List<String> getFamilies() {
    return List.of(DEFAULT_FAMILY);
  }

  @Override
  public List<String> getFontNames() {
    return getFontNames(DEFAULT_FAMILY);
  }

  @Override
  public List<String> getFontNames(String family) {
    return List.of(family + " Regular");
  }

  @Override
  public FontMetrics getFontMetrics(Font font) {
    Face face = Face.of(font);
    return new FontMetrics(face.ascent(), face.ascent(), face.size() / 2, face.descent(), face.descent(), 0, font);
  }

  @Override
  public float getCharWidth(char character, Font font) {
    return Face.of(font).width(String.valueOf(character));
  }

  @Override
  public float getSystemFontSize() {
    return DEFAULT_SIZE;
  }

  @Override
  public TextLayout createLayout() {
    RectBounds bounds = new RectBounds(0, 0, 0, 0);
    TextLine line = Inert.of(TextLine.class, Map.of("getBounds", args -> bounds));
    return Inert.of(
      TextLayout.class,
      Map.of(
        "setContent",
        args -> {
          if (args.length == 2 && args[0] instanceof String text && args[1] instanceof Face face) {
            bounds.setBounds(0, -face.ascent(), face.width(text), face.height(text) - face.ascent());
          }
          return true;
        },
        "getBounds",
        args -> args == null ? bounds : ((BaseBounds) args[1]).deriveWithNewBounds(bounds),
        "getVisualBounds",
        args -> bounds,
        "getLines",
        args -> new TextLine[] { line },
        "getShape",
        args -> new Path2D(),
        "getHitInfo",
        args -> new TextLayout.Hit(0, 0, true)
      )
    );
  }

  @Override
  public TextLayout getLayout() {
    return createLayout();
  }

  @Override
  public void disposeLayout(TextLayout layout) {}
}
