package playmark.swing;

import java.awt.Dimension;
import java.awt.Frame;
import java.net.MalformedURLException;
import java.net.URL;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import playmark.hooks.AppletAudio;
import playmark.toolkit.Inert;
import playmark.world.World;

/** Shows an applet in a window, as the JDK's viewer did. JDK 26 has no applets, and this isn't built there. */
@SuppressWarnings({ "deprecation", "removal" })
public final class AppletViewer {

  private static final Pattern TAG = Pattern.compile("(?i)<applet\\b[^<>]{0,500}");
  /** For an applet that neither has a tag nor gives itself a size. */
  private static final Dimension GUESSED_SIZE = new Dimension(800, 600);

  private final java.applet.Applet applet;
  private final Frame frame = new Frame();
  private boolean hasSize;
  private boolean isLayingOut;

  private AppletViewer(java.applet.Applet applet) {
    this.applet = applet;
  }

  /** One of the `pages` may have the applet's tag, with its size. */
  public static void show(Object applet, List<String> pages) throws MalformedURLException {
    Optional<Dimension> size = pages.stream().flatMap(page -> sizeIn(page).stream()).findFirst();
    new AppletViewer((java.applet.Applet) applet).run(size);
  }

  private static Optional<Dimension> sizeIn(String page) {
    Matcher tag = TAG.matcher(page);
    if (!tag.find()) return Optional.empty();
    Dimension size = new Dimension(attribute(tag.group(), "width"), attribute(tag.group(), "height"));
    return Optional.of(size).filter(found -> found.width > 0 && found.height > 0);
  }

  private static int attribute(String tag, String name) {
    Matcher value = Pattern.compile("(?i)" + name + "\\s*=\\s*[\"']?(\\d{1,4})(?![\\d%])").matcher(tag);
    return value.find() ? Integer.parseInt(value.group(1)) : 0;
  }

  private void run(Optional<Dimension> size) throws MalformedURLException {
    frame.add(applet);
    resize(size.orElse(GUESSED_SIZE));
    hasSize = size.isPresent();
    applet.setStub(stub());
    applet.init();
    frame.setVisible(true);
    applet.requestFocus();
    applet.start();
    if (!hasSize) World.current().doubt("The applet's size is not given, so the grader had to guess it.");
  }

  private void resize(Dimension size) {
    // Laying the window out resizes the applet, which asks for that size in turn.
    if (isLayingOut) return;
    hasSize = isLayingOut = true;
    applet.setPreferredSize(size);
    frame.pack();
    isLayingOut = false;
  }

  private java.applet.AppletStub stub() throws MalformedURLException {
    URL folder = Path.of("").toAbsolutePath().toUri().toURL();
    Map<String, Function<Object[], Object>> resources = Map.of(
      "getImage",
      args -> Picture.orMissing(((URL) args[0]).getPath()),
      "getAudioClip",
      args -> AppletAudio.newAudioClip(folder)
    );
    Object context = Inert.of(java.applet.AppletContext.class, resources);
    return Inert.of(
      java.applet.AppletStub.class,
      Map.of(
        "isActive",
        args -> true,
        "getCodeBase",
        args -> folder,
        "getDocumentBase",
        args -> folder,
        "getAppletContext",
        args -> context,
        "appletResize",
        Peer.doing(args -> resize(new Dimension((int) args[0], (int) args[1])))
      )
    );
  }
}
