package playmark.swing;

import java.awt.DisplayMode;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.GraphicsConfiguration;
import java.awt.GraphicsDevice;
import java.awt.Image;
import java.awt.ImageCapabilities;
import java.awt.Rectangle;
import java.awt.Transparency;
import java.awt.geom.AffineTransform;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ImageObserver;
import java.awt.image.VolatileImage;
import java.util.Arrays;
import java.util.Locale;
import sun.java2d.SunGraphicsEnvironment;

/** The one screen of the made-up desktop. Drawing on any image is recorded. */
final class Monitor extends SunGraphicsEnvironment {

  static final Rectangle BOUNDS = new Rectangle(1920, 1080);
  static final GraphicsConfiguration CONFIGURATION = new Configuration();
  private static final GraphicsDevice DEVICE = new Device();
  private static final String[] FAMILIES = { Font.DIALOG, Font.MONOSPACED, Font.SANS_SERIF, Font.SERIF };

  static boolean isOpaque(Image image) {
    return image instanceof Transparency known && known.getTransparency() == Transparency.OPAQUE;
  }

  @Override
  protected int getNumScreens() {
    return 1;
  }

  @Override
  protected GraphicsDevice makeScreenDevice(int screen) {
    return DEVICE;
  }

  @Override
  public boolean isDisplayLocal() {
    return true;
  }

  @Override
  public Graphics2D createGraphics(BufferedImage image) {
    return new Recorder(Sheet.of(image), image.getWidth(), image.getHeight());
  }

  @Override
  public Font[] getAllFonts() {
    return Arrays.stream(FAMILIES)
      .map(family -> new Font(family, Font.PLAIN, 1))
      .toArray(Font[]::new);
  }

  @Override
  public String[] getAvailableFontFamilyNames() {
    return FAMILIES.clone();
  }

  @Override
  public String[] getAvailableFontFamilyNames(Locale locale) {
    return FAMILIES.clone();
  }

  private static final class Device extends GraphicsDevice {

    @Override
    public int getType() {
      return TYPE_RASTER_SCREEN;
    }

    @Override
    public String getIDstring() {
      return ":0";
    }

    @Override
    public GraphicsConfiguration[] getConfigurations() {
      return new GraphicsConfiguration[] { CONFIGURATION };
    }

    @Override
    public GraphicsConfiguration getDefaultConfiguration() {
      return CONFIGURATION;
    }

    @Override
    public boolean isWindowTranslucencySupported(WindowTranslucency kind) {
      return true;
    }

    @Override
    public DisplayMode getDisplayMode() {
      return new DisplayMode(BOUNDS.width, BOUNDS.height, 32, 60);
    }
  }

  private static final class Configuration extends GraphicsConfiguration {

    @Override
    public GraphicsDevice getDevice() {
      return DEVICE;
    }

    @Override
    public ColorModel getColorModel() {
      return ColorModel.getRGBdefault();
    }

    @Override
    public ColorModel getColorModel(int transparency) {
      return ColorModel.getRGBdefault();
    }

    @Override
    public AffineTransform getDefaultTransform() {
      return new AffineTransform();
    }

    @Override
    public AffineTransform getNormalizingTransform() {
      return new AffineTransform();
    }

    @Override
    public Rectangle getBounds() {
      return new Rectangle(BOUNDS);
    }

    @Override
    public boolean isTranslucencyCapable() {
      return true;
    }

    @Override
    public BufferedImage createCompatibleImage(int width, int height) {
      return new Picture(null, width, height);
    }

    @Override
    public BufferedImage createCompatibleImage(int width, int height, int transparency) {
      return new Picture(null, width, height);
    }

    @Override
    public VolatileImage createCompatibleVolatileImage(
      int width,
      int height,
      ImageCapabilities wanted,
      int transparency
    ) {
      return new Buffer(width, height);
    }
  }

  private static final class Buffer extends VolatileImage {

    private final int width;
    private final int height;

    Buffer(int width, int height) {
      this.width = width;
      this.height = height;
    }

    @Override
    public Graphics2D createGraphics() {
      return new Recorder(Sheet.of(this), width, height);
    }

    @Override
    public BufferedImage getSnapshot() {
      return new Picture("image", width, height);
    }

    @Override
    public int getWidth() {
      return width;
    }

    @Override
    public int getHeight() {
      return height;
    }

    @Override
    public int getWidth(ImageObserver observer) {
      return width;
    }

    @Override
    public int getHeight(ImageObserver observer) {
      return height;
    }

    @Override
    public int validate(GraphicsConfiguration configuration) {
      return IMAGE_OK;
    }

    @Override
    public boolean contentsLost() {
      return false;
    }

    @Override
    public ImageCapabilities getCapabilities() {
      return new ImageCapabilities(false);
    }

    @Override
    public Object getProperty(String name, ImageObserver observer) {
      return UndefinedProperty;
    }
  }
}
