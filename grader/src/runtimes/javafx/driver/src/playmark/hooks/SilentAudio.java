package playmark.hooks;

import java.net.URL;
import java.util.Map;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.Clip;
import javax.sound.sampled.FloatControl;
import javax.sound.sampled.Line;
import javax.sound.sampled.SourceDataLine;
import playmark.toolkit.Inert;

/** Stands in for AudioSystem's lines. A sandbox has no sound card, and a student's machine does. */
public final class SilentAudio {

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

  @SuppressWarnings({ "deprecation", "removal" })
  public static java.applet.AudioClip newAudioClip(URL url) {
    return Inert.of(java.applet.AudioClip.class, Map.of());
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
