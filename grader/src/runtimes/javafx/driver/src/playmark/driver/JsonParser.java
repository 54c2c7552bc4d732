package playmark.driver;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Parses requests. They come from JSON.stringify, so they are well formed and have no white space between tokens. */
final class JsonParser {

  private final String text;
  private int at;

  private JsonParser(String text) {
    this.text = text;
  }

  static Map<?, ?> parse(String text) {
    return (Map<?, ?>) new JsonParser(text).value();
  }

  private Object value() {
    return switch (text.charAt(at)) {
      case '{' -> object();
      case '[' -> list();
      case '"' -> string();
      case 't' -> word("true", true);
      case 'f' -> word("false", false);
      case 'n' -> word("null", null);
      default -> number();
    };
  }

  private Object word(String word, Object value) {
    at += word.length();
    return value;
  }

  private Object object() {
    Map<String, Object> object = new HashMap<>();
    while (hasMore('}')) {
      String key = string();
      at++;
      object.put(key, value());
    }
    return object;
  }

  private Object list() {
    List<Object> list = new ArrayList<>();
    while (hasMore(']')) list.add(value());
    return list;
  }

  /** Steps over an opening bracket, a comma or the closing bracket. */
  private boolean hasMore(char closing) {
    if (text.charAt(at++) == closing) return false;
    if (text.charAt(at) != closing) return true;
    at++;
    return false;
  }

  private String string() {
    int end = text.indexOf('"', ++at);
    String plain = text.substring(at, end);
    if (plain.indexOf('\\') < 0) {
      at = end + 1;
      return plain;
    }
    StringBuilder string = new StringBuilder();
    for (char next = text.charAt(at++); next != '"'; next = text.charAt(at++)) {
      string.append(next == '\\' ? escaped(text.charAt(at++)) : next);
    }
    return string.toString();
  }

  private char escaped(char letter) {
    if (letter == 'u') return (char) Integer.parseInt(text, at, (at += 4), 16);
    int known = "bfnrt".indexOf(letter);
    return known < 0 ? letter : "\b\f\n\r\t".charAt(known);
  }

  private Object number() {
    int start = at;
    boolean whole = true;
    for (char next = text.charAt(at); next != ',' && next != ']' && next != '}'; next = text.charAt(++at)) {
      whole &= next == '-' || (next >= '0' && next <= '9');
    }
    if (whole && at - start < 10) return Integer.parseInt(text, start, at, 10);
    return Double.parseDouble(text.substring(start, at));
  }
}
