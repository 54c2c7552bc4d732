package playmark.calls;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.paint.Color;
import javafx.scene.paint.Paint;

/** Fits a probe's plain values to the types that the game declares. */
final class Arguments {

  static final Object UNFIT = new Object();

  /** A list that a probe wrote out, as against one that the game holds. */
  record Literal(List<Object> values) {}

  private Arguments() {}

  static Object fit(Object value, Class<?> type) {
    if (value == null) return type.isPrimitive() ? UNFIT : null;
    if (value instanceof Literal list) return fitList(list.values, type);
    if (type.isInstance(value)) return value;
    if (value instanceof Number number) return fitNumber(number, type);
    if (value instanceof String text) return fitText(text, type);
    return boxed(type).isInstance(value) ? value : UNFIT;
  }

  private static Class<?> boxed(Class<?> type) {
    return type == boolean.class ? Boolean.class : MethodType.methodType(type).wrap().returnType();
  }

  private static Object fitNumber(Number number, Class<?> type) {
    if (type == double.class || type == Double.class) return number.doubleValue();
    if (type == float.class || type == Float.class) return number.floatValue();
    if (number.doubleValue() != number.longValue()) return UNFIT;
    if (type == int.class || type == Integer.class) return number.intValue();
    if (type == long.class || type == Long.class) return number.longValue();
    if (type == short.class) return number.shortValue();
    return type == byte.class ? (Object) number.byteValue() : UNFIT;
  }

  private static Object fitText(String text, Class<?> type) {
    if (type == Path.class) return Path.of(text);
    if (type == Color.class || type == Paint.class) return Color.web(text);
    if (type == char.class && text.length() == 1) return text.charAt(0);
    if (type.isEnum()) {
      for (Object constant : type.getEnumConstants()) if (((Enum<?>) constant).name().equals(text)) return constant;
    }
    return UNFIT;
  }

  private static Object fitList(List<Object> values, Class<?> type) {
    if (!type.isArray() && !type.isAssignableFrom(ArrayList.class)) return UNFIT;
    List<Object> fitted = new ArrayList<>();
    for (Object value : values) fitted.add(fit(value, type.isArray() ? type.getComponentType() : Object.class));
    for (Object value : fitted) if (value == UNFIT) return UNFIT;
    if (!type.isArray()) return fitted;
    Object array = Array.newInstance(type.getComponentType(), fitted.size());
    for (int at = 0; at < fitted.size(); at++) Array.set(array, at, fitted.get(at));
    return array;
  }
}
