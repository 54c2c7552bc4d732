package playmark.toolkit;

import com.sun.javafx.tk.FocusCause;
import com.sun.javafx.tk.TKScene;
import com.sun.javafx.tk.TKSceneListener;
import com.sun.javafx.tk.TKStage;
import com.sun.javafx.tk.TKStageListener;
import java.util.Map;
import javafx.stage.Window;

/** Stands in for a native window without borders: it grants every size, has the focus, and is where input enters. */
public final class WindowPeer {

  private TKStageListener window;
  private TKSceneListener scene;
  private float width;
  private float height;

  static TKStage create(Window owner) {
    WindowPeer peer = new WindowPeer();
    owner.getProperties().put(WindowPeer.class, peer);
    return Inert.of(
      TKStage.class,
      Map.of(
        "setTKStageListener",
        args -> peer.window = (TKStageListener) args[0],
        "createTKScene",
        args ->
          Inert.of(TKScene.class, Map.of("setTKSceneListener", listener -> peer.scene = (TKSceneListener) listener[0])),
        "setScene",
        args -> peer.resize(0, 0),
        "setBounds",
        args -> peer.resize(Math.max((float) args[4], (float) args[6]), Math.max((float) args[5], (float) args[7])),
        "setVisible",
        args -> peer.focus((boolean) args[0]),
        "getPlatformScaleX",
        args -> 1f,
        "getPlatformScaleY",
        args -> 1f,
        "getOutputScaleX",
        args -> 1f,
        "getOutputScaleY",
        args -> 1f
      )
    );
  }

  public static TKSceneListener inputOf(Window window) {
    return ((WindowPeer) window.getProperties().get(WindowPeer.class)).scene;
  }

  private Object resize(float newWidth, float newHeight) {
    if (newWidth > 0) width = newWidth;
    if (newHeight > 0) height = newHeight;
    if (width <= 0 || height <= 0) return null;
    if (window != null) window.changedSize(width, height);
    if (scene != null) scene.changedSize(width, height);
    return null;
  }

  private Object focus(boolean focused) {
    if (window != null) window.changedFocused(focused, focused ? FocusCause.ACTIVATED : FocusCause.DEACTIVATED);
    return null;
  }
}
