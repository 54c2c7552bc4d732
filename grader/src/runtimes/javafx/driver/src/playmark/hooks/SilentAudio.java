package playmark.hooks;

import java.io.File;
import java.io.InputStream;
import java.net.URL;
import java.util.Map;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.Clip;
import javax.sound.sampled.FloatControl;
import javax.sound.sampled.Line;
import javax.sound.sampled.SourceDataLine;
import playmark.toolkit.Inert;
import playmark.world.World;

/** Stands in for AudioSystem's lines. A sandbox has no sound card, and a student's machine does. */
public final class SilentAudio {

  private static final long SONG_NANOS = 1_000_000_000L;

  private SilentAudio() {}

  public static Clip getClip() {
    return silent(Clip.class);
  }

  public static SourceDataLine getSourceDataLine(AudioFormat format) {
    return silent(SourceDataLine.class);
  }

  public static Line getLine(Line.Info info) {
    return info.getLineClass() == Clip.class ? getClip() : silent(SourceDataLine.class);
  }

  public static boolean isLineSupported(Line.Info info) {
    return true;
  }

  /** A sound is never read, so one that was too large to hand in stops no game. */
  public static AudioInputStream getAudioInputStream(InputStream stream) {
    return new AudioInputStream(InputStream.nullInputStream(), new AudioFormat(44_100, 16, 2, true, false), 0);
  }

  public static AudioInputStream getAudioInputStream(File file) {
    return getAudioInputStream(InputStream.nullInputStream());
  }

  public static AudioInputStream getAudioInputStream(URL url) {
    return getAudioInputStream(InputStream.nullInputStream());
  }

  /** Takes the time of a song. Games play their music in a loop on a thread of its own, which would otherwise spin. */
  public static void playSong() {
    World world = World.current();
    if (world.thread.turns != null && world.thread.isGamesOwn()) world.thread.turns.sleep(SONG_NANOS);
  }

  private static <T extends Line> T silent(Class<T> type) {
    return Inert.of(
      type,
      Map.of("write", args -> args[2], "getControl", args ->
        new FloatControl(FloatControl.Type.MASTER_GAIN, -80, 6, 1, 0, 0, "dB") {}
      )
    );
  }
}
