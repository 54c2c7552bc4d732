package playmark.swing;

import java.awt.Color;
import java.awt.Image;
import java.awt.Polygon;
import java.awt.Rectangle;
import java.awt.font.GlyphVector;
import java.awt.geom.AffineTransform;
import java.awt.geom.Arc2D;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.AffineTransformOp;
import java.awt.image.BufferedImage;
import java.awt.image.BufferedImageOp;
import java.awt.image.ImageObserver;
import java.awt.image.RenderedImage;
import java.awt.image.renderable.RenderableImage;
import java.text.AttributedCharacterIterator;
import playmark.world.World;

/** Brings the many drawing methods of a `Graphics2D` down to four: `draw`, `fill`, `drawString` and `place`. */
abstract class Strokes extends Pen {

  Strokes(Rectangle2D limit) {
    super(limit);
  }

  /** Draws a part of an image, with `placement` from the image's pixels to the game's. */
  abstract void place(Image image, Rectangle part, AffineTransform placement);

  /** A picture whose file wasn't found draws nothing, and gives no error. */
  private static boolean hasSize(Image image) {
    if (image == Picture.MISSING) World.current().lacksPicture();
    return image != null && image.getWidth(null) > 0;
  }

  @Override
  public void drawLine(int x1, int y1, int x2, int y2) {
    draw(new Line2D.Float(x1, y1, x2, y2));
  }

  @Override
  public void drawRect(int x, int y, int width, int height) {
    draw(new Rectangle(x, y, width, height));
  }

  @Override
  public void fillRect(int x, int y, int width, int height) {
    fill(new Rectangle(x, y, width, height));
  }

  @Override
  public void fill3DRect(int x, int y, int width, int height, boolean raised) {
    fillRect(x, y, width, height);
  }

  @Override
  public void draw3DRect(int x, int y, int width, int height, boolean raised) {
    drawRect(x, y, width, height);
  }

  @Override
  public void clearRect(int x, int y, int width, int height) {
    Color before = color;
    color = background;
    fillRect(x, y, width, height);
    color = before;
  }

  @Override
  public void drawRoundRect(int x, int y, int width, int height, int arcWidth, int arcHeight) {
    drawRect(x, y, width, height);
  }

  @Override
  public void fillRoundRect(int x, int y, int width, int height, int arcWidth, int arcHeight) {
    fillRect(x, y, width, height);
  }

  @Override
  public void drawOval(int x, int y, int width, int height) {
    draw(new Ellipse2D.Float(x, y, width, height));
  }

  @Override
  public void fillOval(int x, int y, int width, int height) {
    fill(new Ellipse2D.Float(x, y, width, height));
  }

  @Override
  public void drawArc(int x, int y, int width, int height, int start, int angle) {
    if (Math.abs(angle) >= 360) drawOval(x, y, width, height);
    else draw(new Arc2D.Float(x, y, width, height, start, angle, Arc2D.OPEN));
  }

  @Override
  public void fillArc(int x, int y, int width, int height, int start, int angle) {
    if (Math.abs(angle) >= 360) fillOval(x, y, width, height);
    else fill(new Arc2D.Float(x, y, width, height, start, angle, Arc2D.PIE));
  }

  @Override
  public void drawPolyline(int[] xs, int[] ys, int count) {
    Path2D path = new Path2D.Float();
    for (int at = 0; at < count; at++) {
      if (at == 0) path.moveTo(xs[at], ys[at]);
      else path.lineTo(xs[at], ys[at]);
    }
    draw(path);
  }

  @Override
  public void drawPolygon(int[] xs, int[] ys, int count) {
    draw(new Polygon(xs, ys, count));
  }

  @Override
  public void fillPolygon(int[] xs, int[] ys, int count) {
    fill(new Polygon(xs, ys, count));
  }

  @Override
  public void drawString(String text, int x, int y) {
    drawString(text, (float) x, (float) y);
  }

  @Override
  public void drawString(AttributedCharacterIterator text, int x, int y) {
    drawString(text, (float) x, (float) y);
  }

  @Override
  public void drawString(AttributedCharacterIterator text, float x, float y) {
    StringBuilder plain = new StringBuilder();
    for (char next = text.first(); next != AttributedCharacterIterator.DONE; next = text.next()) plain.append(next);
    drawString(plain.toString(), x, y);
  }

  @Override
  public void drawGlyphVector(GlyphVector glyphs, float x, float y) {
    World.current().gap("text that is drawn as glyphs");
  }

  @Override
  public void copyArea(int x, int y, int width, int height, int dx, int dy) {
    World.current().gap("Graphics.copyArea");
  }

  @Override
  public boolean drawImage(Image image, AffineTransform placement, ImageObserver observer) {
    if (!hasSize(image)) return image == null;
    Rectangle whole = new Rectangle(image.getWidth(null), image.getHeight(null));
    place(image, whole, placement == null ? new AffineTransform() : placement);
    return true;
  }

  @Override
  public void drawImage(BufferedImage image, BufferedImageOp filter, int x, int y) {
    AffineTransform placement = AffineTransform.getTranslateInstance(x, y);
    if (filter instanceof AffineTransformOp turning) placement.concatenate(turning.getTransform());
    drawImage(image, placement, null);
  }

  @Override
  public void drawRenderedImage(RenderedImage image, AffineTransform placement) {
    if (image instanceof Image plain) drawImage(plain, placement, null);
  }

  @Override
  public void drawRenderableImage(RenderableImage image, AffineTransform placement) {
    drawRenderedImage(image.createDefaultRendering(), placement);
  }

  @Override
  public boolean drawImage(Image image, int x, int y, ImageObserver observer) {
    return drawImage(image, AffineTransform.getTranslateInstance(x, y), observer);
  }

  @Override
  public boolean drawImage(Image image, int x, int y, Color under, ImageObserver observer) {
    return drawImage(image, x, y, observer);
  }

  @Override
  public boolean drawImage(Image image, int x, int y, int width, int height, ImageObserver observer) {
    return (
      image == null ||
      drawImage(image, x, y, x + width, y + height, 0, 0, image.getWidth(null), image.getHeight(null), observer)
    );
  }

  @Override
  public boolean drawImage(Image image, int x, int y, int width, int height, Color under, ImageObserver observer) {
    return drawImage(image, x, y, width, height, observer);
  }

  @Override
  public boolean drawImage(
    Image image,
    int x1,
    int y1,
    int x2,
    int y2,
    int u1,
    int v1,
    int u2,
    int v2,
    ImageObserver observer
  ) {
    if (!hasSize(image) || u1 == u2 || v1 == v2) return image == null;
    AffineTransform placement = AffineTransform.getTranslateInstance(x1, y1);
    placement.scale((double) (x2 - x1) / (u2 - u1), (double) (y2 - y1) / (v2 - v1));
    placement.translate(-u1, -v1);
    place(image, new Rectangle(Math.min(u1, u2), Math.min(v1, v2), Math.abs(u2 - u1), Math.abs(v2 - v1)), placement);
    return true;
  }

  @Override
  public boolean drawImage(
    Image image,
    int x1,
    int y1,
    int x2,
    int y2,
    int u1,
    int v1,
    int u2,
    int v2,
    Color under,
    ImageObserver observer
  ) {
    return drawImage(image, x1, y1, x2, y2, u1, v1, u2, v2, observer);
  }
}
