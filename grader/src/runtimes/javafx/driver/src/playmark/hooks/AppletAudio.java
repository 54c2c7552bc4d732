package playmark.hooks;

import java.net.URL;
import java.util.Map;
import playmark.toolkit.Inert;

/** Silences the sounds that older games load through `Applet`. JDK 26 has no applets, and this isn't built there. */
@SuppressWarnings({ "deprecation", "removal" })
public final class AppletAudio {

  private AppletAudio() {}

  public static java.applet.AudioClip newAudioClip(URL url) {
    return Inert.of(java.applet.AudioClip.class, Map.of());
  }
}
