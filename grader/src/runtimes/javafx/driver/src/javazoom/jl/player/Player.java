package javazoom.jl.player;

import java.io.InputStream;
import javazoom.jl.decoder.JavaLayerException;
import playmark.hooks.SilentAudio;

/** A silent stand-in for JLayer's MP3 player. */
public final class Player {

  public Player(InputStream sound) throws JavaLayerException {}

  public void play() throws JavaLayerException {
    SilentAudio.playSong();
  }

  public void close() {}

  public int getPosition() {
    return 0;
  }

  public boolean isComplete() {
    return true;
  }
}
