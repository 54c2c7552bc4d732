package playmark.toolkit;

import java.lang.reflect.Array;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.function.Function;

/** Implements a wide interface of which few methods matter. The others do nothing, and return zero, null or nothing. */
public final class Inert {

  private Inert() {}

  public static <T> T of(Class<T> type, Map<String, Function<Object[], Object>> answers) {
    return type.cast(
      Proxy.newProxyInstance(Inert.class.getClassLoader(), new Class<?>[] { type }, (self, method, args) -> {
        Function<Object[], Object> answer = answers.get(method.getName());
        if (answer != null) return answer.apply(args);
        return switch (method.getName()) {
          case "equals" -> self == args[0];
          case "hashCode" -> System.identityHashCode(self);
          case "toString" -> type.getSimpleName();
          default -> zeroOf(method.getReturnType());
        };
      })
    );
  }

  private static Object zeroOf(Class<?> type) {
    if (type.isArray()) return Array.newInstance(type.getComponentType(), 0);
    return type.isPrimitive() && type != void.class ? Array.get(Array.newInstance(type, 1), 0) : null;
  }
}
