package playmark.scene;

import com.sun.javafx.geom.RectBounds;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.canvas.Canvas;
import javafx.scene.paint.Paint;

/**
 * Tells how the picture differs from the last one. A game paints its whole canvas anew for each frame, so equal paint
 * keeps its id and its layer, and a frame in which only sprites moved is a few numbers.
 */
public final class Screen {

  private static final int MAX_ITEMS = 10_000;
  /** The id under which the window's background is given its picture. */
  private static final int WINDOW_ID = -1;
  private static final int LAYER_SPACING = 256;

  private static final class Item {

    int id;
    Object thing;
    Object before;
    Artwork artwork;
    /** Zero until it has one. */
    int layer;
    boolean relayered;
    boolean seen;
  }

  private List<Item> shown = List.of();
  private int lastId;
  private Artwork backdrop;

  public Screen() {}

  public static Map<String, Object> window(String title, double width, double height, int background, boolean open) {
    return Map.of(
      "state",
      open ? "open" : "closed",
      "title",
      Drawn.clip(title == null ? "" : title, 400),
      "widthPx",
      Drawn.rounded((float) width),
      "heightPx",
      Drawn.rounded((float) height),
      "sized",
      true,
      "background",
      Ink.hex(background),
      "view",
      Drawn.box(new RectBounds(0, 0, (float) width, (float) height), 0, 0)
    );
  }

  /** Keeps a canvas's commands from piling up over frames that nobody looks at. */
  public static void drainCanvases(Node node) {
    if (node instanceof Canvas canvas) CanvasRecorder.of(canvas).paint();
    if (node instanceof Parent parent) for (Node child : parent.getChildrenUnmodifiable()) drainCanvases(child);
  }

  /** Puts `set`, `move` and `remove` into a scene change. */
  public void show(Node root, Paint fill, Map<String, Object> change) {
    show(Sprite.gather(NodePainter.paint(root, Ink.rgb(Ink.solid(fill)))), FxArtwork.ofWindow(root, fill), change);
  }

  /** The same for pieces of paint and sprites, from back to front. */
  public void show(List<Object> things, Map<String, Object> change) {
    show(things, null, change);
  }

  private void show(List<Object> things, Artwork newBackdrop, Map<String, Object> change) {
    List<Item> items = recognise(things.subList(Math.max(0, things.size() - MAX_ITEMS), things.size()));
    giveLayers(items);
    List<Object> set = new ArrayList<>();
    List<Object> move = new ArrayList<>();
    List<Object> remove = new ArrayList<>();
    for (Item item : shown) if (!item.seen) remove.add(item.id);
    for (Item item : items) {
      if (item.relayered || (item.thing instanceof Sprite now && !now.look().equals(((Sprite) item.before).look()))) {
        Map<String, Object> json =
          item.thing instanceof Sprite sprite ? sprite.toItem() : ((Drawn) item.thing).toItem();
        json.put("id", item.id);
        json.put("layer", item.layer);
        set.add(json);
      } else if (
        item.thing instanceof Sprite now &&
        item.before instanceof Sprite was &&
        (now.x() != was.x() || now.y() != was.y())
      ) {
        move.addAll(List.of(item.id, now.x(), now.y()));
      }
    }
    shown = items;
    if (!set.isEmpty()) change.put("set", set);
    if (!move.isEmpty()) change.put("move", move);
    if (!remove.isEmpty()) change.put("remove", remove);
    showArtwork(newBackdrop, change);
  }

  /** The piece of paint that was last shown under an id. */
  public Optional<Drawn> findPaint(int id) {
    return shown.stream().filter(item -> item.id == id && item.thing instanceof Drawn).map(item -> (Drawn) item.thing).findFirst();
  }

  private void showArtwork(Artwork newBackdrop, Map<String, Object> change) {
    List<Object> pictures = new ArrayList<>();
    if (!Objects.equals(backdrop, newBackdrop)) pictures.add(Map.of("id", WINDOW_ID, "shows", Artwork.describe(newBackdrop)));
    backdrop = newBackdrop;
    for (Item item : shown) {
      Artwork now = item.thing instanceof Sprite sprite ? sprite.artwork() : ((Drawn) item.thing).shownArtwork();
      if (!Objects.equals(item.artwork, now)) pictures.add(Map.of("id", item.id, "shows", Artwork.describe(now)));
      item.artwork = now;
    }
    if (!pictures.isEmpty()) change.put("pictures", pictures);
  }

  private List<Item> recognise(List<Object> things) {
    Map<Object, Deque<Item>> byOwner = new IdentityHashMap<>();
    Map<Object, Deque<Item>> byLook = new HashMap<>();
    for (Item item : shown) {
      item.seen = false;
      namesakes(item.thing, byOwner, byLook).add(item);
    }
    List<Item> items = new ArrayList<>();
    for (Object thing : things) {
      Item item = namesakes(thing, byOwner, byLook).poll();
      if (item == null) {
        item = new Item();
        item.id = ++lastId;
      }
      item.seen = true;
      item.before = item.thing;
      item.thing = thing;
      items.add(item);
    }
    return items;
  }

  private static Deque<Item> namesakes(
    Object thing,
    Map<Object, Deque<Item>> byOwner,
    Map<Object, Deque<Item>> byLook
  ) {
    return thing instanceof Sprite sprite
      ? byOwner.computeIfAbsent(sprite.owner(), key -> new ArrayDeque<>(1))
      : byLook.computeIfAbsent(thing, key -> new ArrayDeque<>(1));
  }

  /**
   * An item keeps its layer while that is above the one before it. Others go into the room between their neighbours.
   */
  private static void giveLayers(List<Item> items) {
    int[] nextKept = new int[items.size() + 1];
    for (int at = items.size() - 1; at >= 0; at--) {
      nextKept[at] = items.get(at).layer > 0 ? items.get(at).layer : nextKept[at + 1];
    }
    int below = 0;
    for (int at = 0; at < items.size(); at++) {
      Item item = items.get(at);
      item.relayered = item.layer <= below;
      if (item.relayered) item.layer = below + (nextKept[at + 1] > below + 1 ? 1 : LAYER_SPACING);
      below = item.layer;
    }
  }
}
