package playmark.hooks;

import java.awt.geom.AffineTransform;
import java.awt.image.AffineTransformOp;
import java.awt.image.BufferedImage;
import java.awt.image.BufferedImageOp;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import javax.imageio.IIOException;
import javax.swing.LookAndFeel;
import playmark.swing.Events;
import playmark.swing.Form;
import playmark.swing.Picture;
import playmark.swing.Recorder;
import playmark.world.World;

/** What a Swing game's classes call in place of parts of Swing and ImageIO, and what the compiler adds to them. */
public final class Swing {

  private static int caller;

  private Swing() {}

  /** Comes before each statement that calls a method which draws. */
  public static void callsFrom(int position) {
    caller = position;
  }

  /** Zero in a method that Swing itself has called. */
  public static int takeCaller() {
    int taken = caller;
    caller = 0;
    return taken;
  }

  /** Comes before each statement that draws. One that several classes inherit is another site for each of them. */
  public static void drawsAt(String file, int line, int position, int calledFrom, Object owner) {
    int ownerHash = owner == null ? 0 : owner.getClass().getName().hashCode();
    Recorder.drawsAt(file, line, position + calledFrom * 65_599 + ownerHash, owner);
  }

  public static int nextHash() {
    return ++World.current().objectsMade;
  }

  public static void setUpForm(Object owner, String className) {
    Form.setUp(owner, className);
  }

  public static void invokeAndWait(Runnable work) throws InterruptedException, InvocationTargetException {
    Events.current().runAndWait(work);
  }

  /** A look and feel changes no game, and most exist on one system only. */
  public static void setLookAndFeel(String name) {}

  public static void setLookAndFeel(LookAndFeel look) {}

  /** A picture has no pixels to work on. One that is turned or flipped is drawn so, and any other stays as it is. */
  public static BufferedImage filter(BufferedImageOp operation, BufferedImage source, BufferedImage into) {
    AffineTransform turn = operation instanceof AffineTransformOp turning ? turning.getTransform() : new AffineTransform();
    BufferedImage result = into == null ? Picture.blankFor(source, turn) : into;
    result.createGraphics().drawImage(source, turn, null);
    return result;
  }

  public static BufferedImage read(File file) throws IOException {
    if (file.canRead()) return read(file.toURI().toURL());
    World.current().lacksPicture();
    throw new IIOException("Can't read input file!");
  }

  public static BufferedImage read(URL url) throws IOException {
    if (url == null) throw new IllegalArgumentException("input == null!");
    return Picture.load(url);
  }

  public static BufferedImage read(InputStream stream) throws IOException {
    if (stream == null) throw new IllegalArgumentException("input == null!");
    return Picture.load(stream);
  }
}
