package playmark.swing;

import java.awt.FontMetrics;
import java.awt.Image;
import java.awt.Rectangle;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.PathIterator;
import java.awt.geom.Rectangle2D;
import java.awt.geom.RectangularShape;
import java.awt.geom.RoundRectangle2D;
import java.util.Arrays;
import java.util.List;
import playmark.scene.Artwork;
import playmark.scene.Drawn;
import playmark.scene.Face;
import playmark.scene.Ink;
import playmark.world.World;

/** The `Graphics2D` that games and Swing draw with. It puts what they draw on a sheet. */
public final class Recorder extends Strokes {

  private static final double FLATNESS_PX = 0.4;
  private static final int MAX_COORDINATES = 2000;
  private static final float INVISIBLE = 0.02f;
  private static final float OPAQUE = 0.98f;
  /** The game's statement that is drawing. Swing's own painting has none. */
  private static Drawn.Site site;

  /** Tiles or scrolling pictures that add up to this share of what is being painted are a background. */
  private static final double BACKGROUND_SHARE = 0.85;

  private final Sheet sheet;
  /** The boxes and pictures of one moment: its time, the number of its first mark, and their area so far. */
  private long coatNanos = -1;
  private long coatStart;
  private double coatPx;

  Recorder(Sheet sheet, int width, int height) {
    super(new Rectangle(width, height));
    this.sheet = sheet;
  }

  public static void drawsAt(String file, int line, int position, Object drawer) {
    site = new Drawn.Site(file, line, position, drawer, null);
  }

  private static Drawn.Site takeSite() {
    Drawn.Site taken = site;
    site = null;
    return taken;
  }

  /** A background that is put together from pieces hides the frame before, although no one piece does. */
  private void addToCoat(Rectangle2D piece) {
    long now = World.current().clock.elapsedNanos();
    if (now != coatNanos) {
      coatNanos = now;
      coatStart = sheet.count;
      coatPx = 0;
    }
    double neededPx = BACKGROUND_SHARE * clip.getWidth() * clip.getHeight();
    boolean wasWhole = coatPx >= neededPx;
    coatPx += piece.getWidth() * piece.getHeight();
    if (!wasWhole && coatPx >= neededPx) sheet.coverBefore(coatStart, clip);
  }

  @Override
  public void draw(Shape shape) {
    Drawn.Site from = takeSite();
    // The lines of Swing's own borders would only clutter a scene.
    if (from != null) add(shape, false, from);
  }

  @Override
  public void fill(Shape shape) {
    Drawn.Site from = takeSite();
    // Swing fills a path for a border, whose hole a scene can't show.
    if (from != null || shape instanceof RectangularShape) add(shape, true, from);
  }

  private void add(Shape shape, boolean filled, Drawn.Site statement) {
    Drawn.Site from = statement == null ? null : statement.drawing(shape.getBounds2D());
    float density = (color.getAlpha() / 255f) * opacity();
    Rectangle2D bounds = onSheet(shape.getBounds2D());
    boolean isBox = shape instanceof Rectangle2D || shape instanceof RoundRectangle2D;
    boolean isUpright = (transform.getType() & AffineTransform.TYPE_GENERAL_ROTATION) == 0;
    if (
      shape instanceof RectangularShape box && (filled ? box.isEmpty() : box.getWidth() < 0 || box.getHeight() < 0)
    ) return;
    if (filled && isBox && isUpright && (density >= OPAQUE || isErasing())) {
      sheet.cover(clamped(bounds, clip));
      addToCoat(clamped(bounds, clip));
    }
    if (density < INVISIBLE || isErasing()) return;
    if (isUpright && (isBox || shape instanceof Ellipse2D)) {
      Rectangle2D shown = from == null ? clamped(bounds, clip) : bounds;
      add(isBox ? "rectangle" : "oval", filled, cornersOf(shown), bounds, density, from);
      return;
    }
    float[] segment = new float[6];
    float[] points = new float[MAX_COORDINATES];
    int count = 0;
    for (PathIterator path = shape.getPathIterator(transform, FLATNESS_PX); ; path.next()) {
      int kind = path.isDone() ? PathIterator.SEG_MOVETO : path.currentSegment(segment);
      if (kind != PathIterator.SEG_LINETO) {
        String form = filled || kind == PathIterator.SEG_CLOSE ? "polygon" : "line";
        if (count > 2) add(form, filled, Arrays.copyOf(points, count), bounds, density, from);
        count = 0;
      }
      if (path.isDone()) return;
      if (kind == PathIterator.SEG_CLOSE || count == MAX_COORDINATES) continue;
      points[count++] = segment[0];
      points[count++] = segment[1];
    }
  }

  private void add(String form, boolean filled, float[] points, Rectangle2D bounds, float density, Drawn.Site from) {
    int ink = color.getRGB() & 0xffffff;
    boolean solid = filled || form.equals("line");
    float width = filled ? 0 : lineWidth();
    Drawn drawn = new Drawn(
      form,
      points,
      solid ? ink : Ink.NONE,
      solid ? Ink.NONE : ink,
      width,
      density,
      null,
      null,
      from
    );
    sheet.add(drawn, clamped(bounds, clip));
  }

  @Override
  public void drawString(String text, float x, float y) {
    Drawn.Site from = takeSite();
    float density = (color.getAlpha() / 255f) * opacity();
    if (text.isBlank() || density < INVISIBLE) return;
    FontMetrics metrics = getFontMetrics();
    int height = metrics.getAscent() + metrics.getDescent();
    Rectangle2D bounds = onSheet(new Rectangle2D.Float(x, y - metrics.getAscent(), metrics.stringWidth(text), height));
    Face face = new Face(font.getName(), font.getSize2D(), font.isBold());
    int ink = color.getRGB() & 0xffffff;
    sheet.add(new Drawn("text", cornersOf(bounds), ink, Ink.NONE, 0, density, text, face, from), clamped(bounds, clip));
  }

  @Override
  void place(Image image, Rectangle part, AffineTransform placement) {
    Drawn.Site statement = takeSite();
    Drawn.Site from = statement == null ? null : statement.drawing(placement.createTransformedShape(part).getBounds2D());
    if (opacity() < INVISIBLE) return;
    AffineTransform whole = getTransform();
    whole.concatenate(placement);
    Rectangle2D bounds = whole.createTransformedShape(part).getBounds2D();
    Rectangle2D seen = clamped(bounds, clip);
    Sheet source = Sheet.drawnOn(image);
    String name = image instanceof Picture picture ? picture.name : source == null ? "image" : null;
    // A picture that fills what is being painted is a background, and hides the frame before.
    if (Sheet.isWithin(clip, bounds) || (name == null && Monitor.isOpaque(image))) sheet.cover(seen);
    if (name != null) {
      addToCoat(seen);
      // A button or label cuts off an icon that is too large for it.
      Rectangle2D shown = from == null ? seen : bounds;
      sheet.add(new Drawn("image", cornersOf(shown), Ink.NONE, Ink.NONE, 0, 1, name, null, from, artworkOf(image, part, whole)), seen);
    }
    if (source != null && source != sheet) copy(source, part, whole, seen);
  }

  private Artwork artworkOf(Image image, Rectangle part, AffineTransform placement) {
    if (!(image instanceof Picture picture) || picture.artwork == null) return null;
    return picture.artwork
      .cut(part, picture.getWidth(), picture.getHeight())
      .drawn(part.width, part.height, placement, opacity());
  }

  private void copy(Sheet source, Rectangle part, AffineTransform whole, Rectangle2D within) {
    source.settle();
    for (Sheet.Mark mark : List.copyOf(source.marks)) {
      if (!Sheet.isWithin(mark.seen(), part) && !mark.seen().intersects(part)) continue;
      float[] points = new float[mark.drawn().points().length];
      whole.transform(mark.drawn().points(), 0, points, 0, points.length / 2);
      Rectangle2D seen = clamped(whole.createTransformedShape(mark.seen()).getBounds2D(), within);
      if (mark.drawn().isOpaqueBox()) sheet.cover(seen);
      sheet.add(mark.drawn().at(points, mark.drawn().color()), seen);
    }
  }

  private static float[] cornersOf(Rectangle2D box) {
    return new float[] { (float) box.getMinX(), (float) box.getMinY(), (float) box.getMaxX(), (float) box.getMaxY() };
  }
}
