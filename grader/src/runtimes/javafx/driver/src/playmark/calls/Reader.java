package playmark.calls;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import playmark.compiler.GameLoader;
import playmark.scene.CanvasRecorder;
import playmark.scene.Ink;

/** Copies one of the game's values as JSON. What lies past the limits reads as null. */
final class Reader {

  private static final int MAX_VALUES = 20_000;
  private static final int MAX_NESTING = 100;
  private static final int MAX_TEXT = 4000;

  private final GameLoader loader;
  private int values;

  Reader(GameLoader loader) {
    this.loader = loader;
  }

  /** `depth` is how many of the game's objects deep their fields are read. */
  Object read(Object value, int depth) throws IllegalAccessException {
    values = 0;
    return copy(value, depth, 0);
  }

  private Object copy(Object value, int depth, int nesting) throws IllegalAccessException {
    if (++values > MAX_VALUES || value == null || nesting > MAX_NESTING) return null;
    if (value instanceof Boolean || value instanceof Integer || value instanceof Long) return value;
    if (value instanceof Number number) return number.doubleValue();
    if (value instanceof Enum<?> constant) return constant.name();
    if (value instanceof CharSequence || value instanceof Character || value instanceof Path) {
      String text = value.toString();
      return text.substring(0, Math.min(text.length(), MAX_TEXT));
    }
    if (value instanceof Arguments.Literal list) return copy(list.values(), depth, nesting);
    if (value instanceof Collection<?> collection) return copy(collection.toArray(), depth, nesting);
    if (value.getClass().isArray()) {
      List<Object> items = new ArrayList<>();
      for (int at = 0; at < Array.getLength(value) && values < MAX_VALUES; at++) {
        items.add(copy(Array.get(value, at), depth, nesting + 1));
      }
      return items;
    }
    if (value instanceof Color color) return Ink.hex(Ink.rgb(color));
    if (value instanceof GraphicsContext graphics) return CanvasRecorder.describe(graphics);
    return value instanceof Class<?> type ? describe(type) : copyObject(value, depth, nesting);
  }

  private Object copyObject(Object value, int depth, int nesting) throws IllegalAccessException {
    Map<String, Object> copy = new LinkedHashMap<>();
    copy.put("class", nameOf(value.getClass()));
    for (Class<?> type = value.getClass(); depth > 0 && type.getClassLoader() == loader; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (Modifier.isStatic(field.getModifiers()) || field.isSynthetic() || copy.containsKey(field.getName())) {
          continue;
        }
        field.setAccessible(true);
        copy.put(field.getName(), copy(field.get(value), depth - 1, nesting + 1));
      }
    }
    return copy;
  }

  private Object describe(Class<?> type) {
    List<String> ancestors = new ArrayList<>();
    for (Class<?> above = type.getSuperclass(); above != null; above = above.getSuperclass()) {
      ancestors.add(nameOf(above));
    }
    Set<String> fields = new TreeSet<>();
    Set<String> methods = new TreeSet<>();
    for (Field field : type.getDeclaredFields()) if (!field.isSynthetic()) fields.add(field.getName());
    for (Method method : type.getDeclaredMethods()) if (!method.isSynthetic()) methods.add(method.getName());
    return Map.of(
      "name",
      nameOf(type),
      "extends",
      ancestors,
      "abstract",
      Modifier.isAbstract(type.getModifiers()),
      "fields",
      fields,
      "methods",
      methods,
      "file",
      loader.sourceOf(type) == null ? "" : loader.sourceOf(type)
    );
  }

  private static String nameOf(Class<?> type) {
    return type.getName().substring(type.getName().lastIndexOf('.') + 1);
  }
}
