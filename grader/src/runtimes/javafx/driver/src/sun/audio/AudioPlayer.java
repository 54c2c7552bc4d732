package sun.audio;

import java.io.InputStream;

/** A silent stand-in for the player that Java 8 had, and that many tutorials use. */
public final class AudioPlayer {

  public static final AudioPlayer player = new AudioPlayer();

  private AudioPlayer() {}

  public void start(InputStream sound) {}

  public void stop(InputStream sound) {}
}
