package playmark.driver;

import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;

/**
 * Writes replies as ASCII. Keys are sorted, since the order of Map.of differs from one start of the JVM to the next.
 */
final class JsonWriter {

  private final StringBuilder out = new StringBuilder();

  private JsonWriter() {}

  static String write(Object value) {
    JsonWriter writer = new JsonWriter();
    writer.value(value);
    return writer.out.toString();
  }

  private void value(Object value) {
    if (value instanceof String text) {
      string(text);
    } else if (value instanceof Map<?, ?> object) {
      out.append('{');
      for (Map.Entry<?, ?> entry : new TreeMap<Object, Object>(object).entrySet()) {
        string((String) entry.getKey());
        out.append(':');
        value(entry.getValue());
        out.append(',');
      }
      close('}');
    } else if (value instanceof Collection<?> list) {
      out.append('[');
      for (Object item : list) {
        value(item);
        out.append(',');
      }
      close(']');
    } else if (value instanceof float[] numbers) {
      out.append('[');
      for (float number : numbers) {
        value(number);
        out.append(',');
      }
      close(']');
    } else if (value instanceof Number number && number.doubleValue() == number.longValue()) {
      out.append(number.longValue());
    } else {
      out.append(value instanceof Number number && !Double.isFinite(number.doubleValue()) ? null : value);
    }
  }

  private void close(char bracket) {
    if (out.charAt(out.length() - 1) == ',') out.setLength(out.length() - 1);
    out.append(bracket);
  }

  private void string(String text) {
    out.append('"');
    for (int at = 0; at < text.length(); at++) {
      char next = text.charAt(at);
      if (next >= ' ' && next <= '~' && next != '"' && next != '\\') out.append(next);
      else out.append("\\u").append(Integer.toHexString(0x10000 | next), 1, 5);
    }
    out.append('"');
  }
}
