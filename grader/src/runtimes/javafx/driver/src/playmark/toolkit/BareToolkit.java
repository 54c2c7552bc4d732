package playmark.toolkit;

import com.sun.glass.ui.CommonDialogs.FileChooserResult;
import com.sun.glass.ui.GlassRobot;
import com.sun.javafx.embed.HostInterface;
import com.sun.javafx.geom.Path2D;
import com.sun.javafx.geom.Shape;
import com.sun.javafx.geom.transform.BaseTransform;
import com.sun.javafx.perf.PerformanceTracker;
import com.sun.javafx.tk.*;
import com.sun.scenario.DelayedRunnable;
import com.sun.scenario.effect.FilterContext;
import com.sun.scenario.effect.Filterable;
import java.io.File;
import java.security.AccessControlContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import javafx.geometry.Dimension2D;
import javafx.scene.image.Image;
import javafx.scene.input.*;
import javafx.scene.shape.*;
import javafx.stage.FileChooser.ExtensionFilter;
import playmark.world.World;

/**
 * The parts of a JavaFX toolkit that a game can do without, and those that are reported as gaps when it asks for
 * them.
 */
@SuppressWarnings({"rawtypes", "removal"}) // The signatures are JavaFX's.
abstract class BareToolkit extends Toolkit {
  private final Map<Object, Object> context = new HashMap<>();

  private static UnsupportedOperationException gap(String what) {
    World.current().gap(what);
    return new UnsupportedOperationException(World.describeGap(what));
  }

  @Override public void closeAppletWindow() {}
  @Override public void exitAllNestedEventLoops() {}
  @Override public void requestNextPulse() {}
  @Override public void setAnimationRunnable(DelayedRunnable animation) {}
  @Override public void waitFor(Task task) {}
  @Override public void registerDragGestureListener(TKScene scene, Set<TransferMode> modes, TKDragGestureListener to) {}
  @Override public void enableDrop(TKScene scene, TKDropTargetListener listener) {}
  @Override public void installInputMethodRequests(TKScene scene, InputMethodRequests requests) {}

  @Override public boolean init() { return true; }
  @Override public boolean isNestedLoopRunning() { return false; }
  @Override public boolean isForwardTraversalKey(KeyEvent event) { return false; }
  @Override public boolean isBackwardTraversalKey(KeyEvent event) { return false; }
  @Override public boolean imageContains(Object image, float x, float y) { return true; }
  @Override public int getKeyCodeForChar(String character) { return 0; }
  @Override public int getMaximumCursorColors() { return 2; }
  @Override public int getMultiClickMaxX() { return 0; }
  @Override public int getMultiClickMaxY() { return 0; }
  @Override public long getMultiClickTime() { return 0; }
  @Override public KeyCode getPlatformShortcutKey() { return KeyCode.CONTROL; }
  @Override public Dimension2D getBestCursorSize(int width, int height) { return new Dimension2D(width, height); }
  @Override public Map<Object, Object> getContextMap() { return context; }
  @Override public Filterable toFilterable(Image image) { return null; }
  @Override public FilterContext getFilterContext(Object config) { return null; }
  @Override public TKSystemMenu getSystemMenu() { return Inert.of(TKSystemMenu.class, Map.of()); }
  @Override public TKClipboard getSystemClipboard() { return createLocalClipboard(); }
  @Override public TKClipboard getNamedClipboard(String name) { return createLocalClipboard(); }
  @Override public Object createSVGPathObject(SVGPath path) { return createSVGPath2D(path); }
  @Override public PerformanceTracker getPerformanceTracker() { return createPerformanceTracker(); }

  @Override
  public TKStage createTKEmbeddedStage(HostInterface host, AccessControlContext access) {
    throw gap("Swing");
  }

  @Override
  public AppletWindow createAppletWindow(long parent, String server) {
    throw gap("an applet");
  }

  @Override
  public Future addRenderJob(RenderJob job) {
    throw gap("the graphics card");
  }

  @Override
  public Object renderToImage(ImageRenderingContext context) {
    throw gap("a snapshot");
  }

  @Override
  public PathElement[] convertShapeToFXPath(Object shape) {
    throw gap("unions of shapes");
  }

  @Override
  public GlassRobot createRobot() {
    throw gap("a Robot");
  }

  @Override
  public void startDrag(TKScene scene, Set<TransferMode> modes, TKDragSourceListener listener, Dragboard board) {
    throw gap("drag and drop");
  }

  @Override
  public File showDirectoryChooser(TKStage owner, String title, File folder) {
    throw gap("a folder chooser");
  }

  @Override
  public FileChooserResult showFileChooser(TKStage owner, String title, File folder, String name, FileChooserType type,
      List<ExtensionFilter> filters, ExtensionFilter selected) {
    throw gap("a file chooser");
  }

  @Override
  public PerformanceTracker createPerformanceTracker() {
    return new PerformanceTracker() {
      @Override protected long nanoTime() { return 0; }
      @Override public void doOutputLog() {}
      @Override public void doLogEvent(String event) {}
    };
  }

  @Override
  public Path2D createSVGPath2D(SVGPath source) {
    Path2D path = new Path2D();
    path.appendSVGPath(source.getContent());
    return path;
  }

  @Override
  public void accumulateStrokeBounds(Shape shape, float[] box, StrokeType type, double width, StrokeLineCap cap,
      StrokeLineJoin join, float miterLimit, BaseTransform transform) {
    Shape.accumulate(box, shape, transform);
    float reach = (float) (type == StrokeType.INSIDE ? 0 : type == StrokeType.CENTERED ? width / 2 : width);
    for (int side = 0; side < 4; side++) box[side] += side < 2 ? -reach : reach;
  }

  @Override
  public boolean strokeContains(Shape shape, double x, double y, StrokeType type, double width, StrokeLineCap cap,
      StrokeLineJoin join, float miterLimit) {
    return false;
  }

  @Override
  public Shape createStrokedShape(Shape shape, StrokeType type, double width, StrokeLineCap cap, StrokeLineJoin join,
      float miterLimit, float[] dashes, float dashOffset) {
    return shape;
  }
}
