package sun.audio;

import java.io.ByteArrayInputStream;

public final class ContinuousAudioDataStream extends ByteArrayInputStream {

  public ContinuousAudioDataStream(AudioData sound) {
    super(new byte[0]);
  }
}
