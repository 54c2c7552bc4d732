package javafx.scene.media;

import java.net.URI;
import javafx.util.Duration;

/** A silent stand-in: the real class needs codecs. It reads no file, so music that was left out breaks nothing. */
public final class Media {
  private final String source;

  public Media(String source) {
    if (URI.create(source).getScheme() == null) {
      throw new IllegalArgumentException("uri.getScheme() == null! uri == '" + source + "'");
    }
    this.source = source;
  }

  public String getSource() { return source; }
  public Duration getDuration() { return Duration.UNKNOWN; }
}
