package playmark.scene;

import com.sun.javafx.sg.prism.GrowableDataBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import javafx.application.Application;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import playmark.toolkit.Internals;

/** Keeps what is on a canvas, by draining the commands that the real GraphicsContext writes for the renderer. */
public final class CanvasRecorder {

  private static final int MAX_PAINT = 8000;

  private final Canvas canvas;
  private final List<Drawn> paint = new ArrayList<>();
  private final CanvasCommands commands;
  private final Deque<Object> owners = new ArrayDeque<>();

  private CanvasRecorder(Canvas canvas) {
    this.canvas = canvas;
    this.commands = new CanvasCommands(canvas, paint);
  }

  static CanvasRecorder of(Canvas canvas) {
    Object known = canvas.getProperties().get(CanvasRecorder.class);
    if (known != null) return (CanvasRecorder) known;
    CanvasRecorder recorder = new CanvasRecorder(canvas);
    canvas.getProperties().put(CanvasRecorder.class, recorder);
    return recorder;
  }

  /** What is drawn until `endDrawing` belongs to `owner`: that is how sprites become actors. */
  public static void beginDrawing(Object owner, Object graphics) {
    if (!(graphics instanceof GraphicsContext context)) return;
    CanvasRecorder recorder = of(context.getCanvas());
    recorder.drain();
    recorder.owners.push(owner);
  }

  public static void endDrawing(Object graphics) {
    if (!(graphics instanceof GraphicsContext context)) return;
    CanvasRecorder recorder = of(context.getCanvas());
    recorder.drain();
    recorder.owners.poll();
  }

  /** For a probe: the paint as a scene's items in the order drawn, each with its opacity. */
  public static Map<String, Object> describe(GraphicsContext context) {
    CanvasRecorder recorder = of(context.getCanvas());
    List<Object> items = new ArrayList<>();
    for (Drawn drawn : recorder.paint()) {
      Map<String, Object> item = drawn.toItem();
      item.put("opacity", drawn.opacity());
      items.add(item);
    }
    return Map.of("items", items, "effects", recorder.commands.usedEffects());
  }

  List<Drawn> paint() {
    drain();
    return paint;
  }

  private void drain() {
    GrowableDataBuffer buffer = Internals.commandsOf(canvas);
    if (buffer == null || !buffer.hasValues()) return;
    try {
      commands.follow(buffer, owners.peek() instanceof Application ? null : owners.peek());
    } finally {
      buffer.reset();
    }
    if (paint.size() > MAX_PAINT) paint.subList(0, paint.size() - MAX_PAINT).clear();
  }
}
