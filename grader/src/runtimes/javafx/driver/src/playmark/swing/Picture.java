package playmark.swing;

import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.Image;
import java.awt.Rectangle;
import java.awt.geom.AffineTransform;
import java.awt.image.BufferedImage;
import java.awt.image.ImageConsumer;
import java.awt.image.ImageObserver;
import java.awt.image.ImageProducer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Hashtable;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageInputStream;
import playmark.hooks.FileSystem;
import playmark.scene.Artwork;
import playmark.toolkit.Inert;
import playmark.toolkit.PictureFile;
import playmark.world.World;

/** An image as a name and a size, with what has been drawn on it. */
public final class Picture extends LazyPixels {

  /** What the toolkit gives for a file that it can't load. */
  static final Picture MISSING = new Picture(null, -1, -1);

  /** Null for one that the game made itself. */
  final String name;
  /** The part of a file that it shows in a replay, or null. */
  final Artwork artwork;
  private final int width;
  private final int height;

  Picture(String name, int width, int height) {
    this(name, null, width, height);
  }

  private Picture(String name, Artwork artwork, int width, int height) {
    this(name, artwork, width, height, () -> null);
  }

  private Picture(String name, Artwork artwork, int width, int height, Supplier<BufferedImage> decode) {
    super(decode);
    this.name = name;
    this.artwork = artwork;
    this.width = width;
    this.height = height;
  }

  /** One that is large enough for another after a transform. */
  public static Picture blankFor(BufferedImage source, AffineTransform transform) {
    Rectangle box = transform.createTransformedShape(new Rectangle(source.getWidth(), source.getHeight())).getBounds();
    return new Picture(null, box.x + box.width, box.y + box.height);
  }

  /** Null where the bytes are no image, as from ImageIO. */
  public static Picture load(URL url) throws IOException {
    if (url.getProtocol().startsWith("http")) World.current().gap("an image from the internet");
    try (InputStream stream = url.openStream()) {
      String path = URLDecoder.decode(url.getPath().replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), StandardCharsets.UTF_8);
      return of(stream.readAllBytes(), path, Path.of(url.getPath()).getFileName().toString());
    }
  }

  public static Picture load(InputStream stream) throws IOException {
    byte[] bytes = stream.readAllBytes();
    String path = PictureFile.pathOf(stream, bytes);
    return of(bytes, path, Path.of(path).getFileName().toString());
  }

  static Picture orMissing(String file) {
    try {
      return orMissing(Path.of(FileSystem.find(file)).toUri().toURL());
    } catch (IOException | IllegalArgumentException unreadable) {
      return MISSING;
    }
  }

  static Picture orMissing(URL url) {
    try {
      Picture picture = load(url);
      return picture == null ? MISSING : picture;
    } catch (IOException unreadable) {
      return MISSING;
    }
  }

  static Picture of(byte[] bytes, String path, String name) {
    try {
      PictureFile file = PictureFile.of(path, bytes);
      return new Picture(name, Artwork.of(file, false), file.width(), file.height(), () -> decode(bytes));
    } catch (IOException noImage) {
      return null;
    }
  }

  private static BufferedImage decode(byte[] bytes) {
    try {
      return ImageIO.read(new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes)));
    } catch (IOException unreadable) {
      return null;
    }
  }

  /** What filters have made of a picture: a part of it, another size, or the grey icon of a disabled button. */
  static Picture of(ImageProducer producer) {
    int[] size = { -1, -1 };
    Map<Object, Object> properties = new HashMap<>();
    Map<String, Function<Object[], Object>> answers = Map.of(
      "setDimensions",
      Peer.doing(args -> Arrays.setAll(size, at -> (int) args[at])),
      "setProperties",
      Peer.doing(args -> properties.putAll((Map<?, ?>) args[0]))
    );
    producer.startProduction(Inert.of(ImageConsumer.class, answers));
    if (!(properties.get(Picture.class) instanceof Picture source)) return new Picture("image", size[0], size[1]);
    if (properties.get("croprect") instanceof Rectangle part) {
      source = source.getSubimage(part.x, part.y, part.width, part.height);
    }
    return new Picture(source.name, source.artwork, size[0], size[1]);
  }

  /** It sends no pixels through the filters, only its size and itself. */
  @Override
  public ImageProducer getSource() {
    Function<Object[], Object> produce = Peer.doing(args -> {
      ImageConsumer consumer = (ImageConsumer) args[0];
      consumer.setDimensions(width, height);
      consumer.setProperties(new Hashtable<>(Map.of(Picture.class, this)));
    });
    return Inert.of(ImageProducer.class, Map.of("startProduction", produce));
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
  public Graphics getGraphics() {
    return createGraphics();
  }

  @Override
  public Graphics2D createGraphics() {
    return new Recorder(Sheet.of(this), width, height);
  }

  @Override
  public Picture getSubimage(int x, int y, int partWidth, int partHeight) {
    Artwork part = artwork == null ? null : artwork.cut(new Rectangle(x, y, partWidth, partHeight), width, height);
    Supplier<BufferedImage> decode = () -> pixels().getSubimage(x, y, partWidth, partHeight);
    return new Picture(name + " at " + x + "," + y, part, partWidth, partHeight, decode);
  }

  /** A size below zero keeps the proportions. */
  @Override
  public Image getScaledInstance(int newWidth, int newHeight, int hints) {
    if (width <= 0 || height <= 0 || (newWidth < 0 && newHeight < 0)) return this;
    return new Picture(
      name,
      artwork,
      newWidth < 0 ? (width * newHeight) / height : newWidth,
      newHeight < 0 ? (height * newWidth) / width : newHeight
    );
  }
}
