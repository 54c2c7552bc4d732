package playmark.swing;

import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.util.function.Supplier;
import playmark.world.World;

/** An image whose pixels are made only if the game asks for them. Few do, and decoding would slow each playthrough. */
abstract class LazyPixels extends BufferedImage {

  private final Supplier<BufferedImage> decode;
  private BufferedImage decoded;

  /** `decode` gives null where the pixels aren't known. */
  LazyPixels(Supplier<BufferedImage> decode) {
    super(1, 1, TYPE_INT_ARGB);
    this.decode = decode;
  }

  BufferedImage pixels() {
    if (decoded == null) decoded = decode.get();
    if (decoded == null) {
      World.current().gap("the pixels of an image");
      decoded = new BufferedImage(Math.max(1, getWidth()), Math.max(1, getHeight()), TYPE_INT_ARGB);
    }
    return decoded;
  }

  @Override
  public int getRGB(int x, int y) {
    return pixels().getRGB(x, y);
  }

  @Override
  public int[] getRGB(int x, int y, int across, int down, int[] into, int offset, int scanSize) {
    return pixels().getRGB(x, y, across, down, into, offset, scanSize);
  }

  @Override
  public void setRGB(int x, int y, int rgb) {
    pixels().setRGB(x, y, rgb);
  }

  @Override
  public void setRGB(int x, int y, int across, int down, int[] from, int offset, int scanSize) {
    pixels().setRGB(x, y, across, down, from, offset, scanSize);
  }

  /** Games ask for this with no wish for the pixels, and a blank picture's fits those that it would be given. */
  @Override
  public ColorModel getColorModel() {
    if (decoded == null) decoded = decode.get();
    return decoded == null ? super.getColorModel() : decoded.getColorModel();
  }

  @Override
  public WritableRaster getRaster() {
    return pixels().getRaster();
  }

  @Override
  public WritableRaster getAlphaRaster() {
    return pixels().getAlphaRaster();
  }

  @Override
  public Raster getData() {
    return pixels().getData();
  }

  @Override
  public WritableRaster copyData(WritableRaster into) {
    return pixels().copyData(into);
  }
}
