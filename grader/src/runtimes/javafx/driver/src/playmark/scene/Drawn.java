package playmark.scene;

import com.sun.javafx.geom.RectBounds;
import com.sun.javafx.geom.transform.BaseTransform;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/**
 * One piece of paint, in the toolkit's coordinates (y down). Two are equal when they look the same.
 *
 * @param form a scene shape's form, or `text`
 * @param label the text, or an image's name
 * @param owner the object that drew it, if it could be an actor, or else the site that drew it, if that is known
 * @param artwork the picture file that it shows in a replay, or null. It has no part in `equals`.
 */
public record Drawn(
  String form,
  float[] points,
  int color,
  int outline,
  float lineWidth,
  float opacity,
  String label,
  Face face,
  Object owner,
  Artwork artwork
) {
  private static final float FAR = 1e6f;

  /**
   * One run of a statement of the game's.
   *
   * @param drawer the object whose method it is in, or null
   * @param box where it drew, in the game's own units, or null
   */
  public record Site(String file, int line, int position, Object drawer, Rectangle2D box) {
    public Site drawing(Rectangle2D drawn) {
      return new Site(file, line, position, drawer, drawn);
    }

    /** The same for each run of the statement. */
    int number() {
      return (file.hashCode() * 31 + line) * 31 + position;
    }
  }

  public Drawn(String form, float[] points, int color, int outline, float lineWidth, float opacity, String label, Face face, Object owner) {
    this(form, points, color, outline, lineWidth, opacity, label, face, owner, null);
  }

  public Drawn showing(Artwork shown) {
    return new Drawn(form, points, color, outline, lineWidth, opacity, label, face, owner, shown);
  }

  public Drawn saying(String text) {
    return new Drawn(form, points, color, outline, lineWidth, opacity, text, face, owner, artwork);
  }

  /** Its artwork as it lies in `bounds`. */
  Artwork shownArtwork() {
    return artwork != null && form.equals("image") ? artwork.between(points) : artwork;
  }

  /** The same paint in another place and colour. */
  public Drawn at(float[] newPoints, int newColor) {
    return new Drawn(form, newPoints, newColor, outline, lineWidth, opacity, label, face, owner, artwork);
  }

  public boolean isOpaqueBox() {
    return form.equals("rectangle") && color != Ink.NONE && opacity >= 1;
  }

  RectBounds bounds() {
    RectBounds bounds = new RectBounds(points[0], points[1], points[0], points[1]);
    for (int at = 2; at < points.length; at += 2) bounds.add(points[at], points[at + 1]);
    return bounds;
  }

  Drawn moved(BaseTransform transform) {
    if (transform.isIdentity()) return this;
    float[] moved = new float[points.length];
    transform.transform(points, 0, moved, 0, points.length / 2);
    return new Drawn(form, moved, color, outline, lineWidth, opacity, label, face, owner, artwork);
  }

  /** As it looks through a translucent sheet. */
  Drawn veiled(int veil, double density) {
    int stroke = Ink.mix(outline, veil, density);
    return new Drawn(form, points, Ink.mix(color, veil, density), stroke, lineWidth, opacity, label, face, owner, artwork);
  }

  /** As a scene's item, without its id and layer. */
  Map<String, Object> toItem() {
    Map<String, Object> item = new LinkedHashMap<>();
    item.put("kind", face == null ? "shape" : "text");
    item.put("color", Ink.hex(color));
    if (owner instanceof Site site) {
      item.put("source", Map.of("file", site.file, "line", site.line));
      if (face == null) item.put("site", site.number());
    }
    if (face != null) {
      item.put("text", clip(label, 4000));
      item.put("box", box(bounds(), 0, 0));
      item.put("font", Map.of("family", clip(face.family(), 200), "sizePx", rounded(face.size()), "bold", face.bold()));
      return item;
    }
    item.put("form", form);
    // Probes read JavaFX's paint from a scene's shapes, so it stays there when the tracker finds an actor in it.
    item.put("retained", true);
    item.put("points", upwards(points, 0, 0));
    item.put("outline", Ink.hex(outline));
    item.put("lineWidthPx", rounded(lineWidth));
    if (label != null) item.put("name", clip(label, 200));
    return item;
  }

  // JavaFX's y axis points down; a scene's points up.
  static float[] upwards(float[] points, float originX, float originY) {
    float[] flipped = new float[points.length];
    for (int at = 0; at < points.length; at += 2) {
      flipped[at] = rounded(points[at] - originX);
      flipped[at + 1] = rounded(originY - points[at + 1]);
    }
    return flipped;
  }

  static Map<String, Object> box(RectBounds bounds, float originX, float originY) {
    return Map.of(
      "left",
      rounded(bounds.getMinX() - originX),
      "right",
      rounded(bounds.getMaxX() - originX),
      "bottom",
      rounded(originY - bounds.getMaxY()),
      "top",
      rounded(originY - bounds.getMinY())
    );
  }

  static float rounded(float value) {
    return Math.round(Math.max(-FAR, Math.min(FAR, value)) * 10) / 10f;
  }

  static String clip(String text, int length) {
    return text.length() > length ? text.substring(0, length) : text;
  }

  @Override
  public boolean equals(Object other) {
    return (
      other instanceof Drawn that &&
      form.equals(that.form) &&
      Arrays.equals(points, that.points) &&
      color == that.color &&
      outline == that.outline &&
      lineWidth == that.lineWidth &&
      Objects.equals(label, that.label) &&
      Objects.equals(face, that.face)
    );
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(points) * 31 + color;
  }
}
