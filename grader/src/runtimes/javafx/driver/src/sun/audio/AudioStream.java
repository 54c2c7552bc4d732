package sun.audio;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

public final class AudioStream extends FilterInputStream {

  public AudioStream(InputStream sound) throws IOException {
    super(InputStream.nullInputStream());
  }

  public AudioData getData() throws IOException {
    return new AudioData();
  }
}
