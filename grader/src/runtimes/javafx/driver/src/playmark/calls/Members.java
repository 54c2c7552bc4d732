package playmark.calls;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Reaches constructors, methods and fields by name, whatever their access. A Class as the target means its static
 * ones.
 */
final class Members {

  /** The order of reflection is unspecified, and the same call must always choose the same overload. */
  private static final Comparator<Executable> OVERLOADS = Comparator.comparing(member ->
    Arrays.toString(member.getParameterTypes()).replace("class java.lang.Object", "~").replace("int", "!")
  );

  private final Map<Class<?>, Map<String, List<Executable>>> executables = new HashMap<>();
  private final Map<Class<?>, Map<String, Field>> fields = new HashMap<>();

  Object construct(Class<?> type, List<Object> args) throws ReflectiveOperationException, Missing {
    if (Modifier.isAbstract(type.getModifiers())) throw new Missing(type.getSimpleName() + " is abstract");
    return invoke(type, "<init>", null, args);
  }

  Object call(Object target, String name, List<Object> args) throws ReflectiveOperationException, Missing {
    return invoke(classOf(target, name), name, target instanceof Class ? null : target, args);
  }

  Object get(Object target, String name) throws ReflectiveOperationException, Missing {
    return field(target, name).get(target);
  }

  void set(Object target, String name, Object value) throws ReflectiveOperationException, Missing {
    Field field = field(target, name);
    Object fitted = Arguments.fit(value, field.getType());
    if (fitted == Arguments.UNFIT) throw new Missing("the field " + name + " is a " + field.getType().getSimpleName());
    field.set(target, fitted);
  }

  private Object invoke(Class<?> type, String name, Object target, List<Object> args)
    throws ReflectiveOperationException, Missing {
    Map<String, List<Executable>> known = executables.computeIfAbsent(type, key -> new HashMap<>());
    if (!known.containsKey(name)) known.put(name, find(type, name));
    for (Executable member : known.get(name)) {
      Object[] fitted = fit(member, args);
      if (fitted == null) continue;
      if (member instanceof Constructor<?> constructor) return constructor.newInstance(fitted);
      if (target != null || Modifier.isStatic(member.getModifiers())) return ((Method) member).invoke(target, fitted);
    }
    String member = name.equals("<init>") ? "constructor" : "method " + name;
    throw new Missing(
      type.getSimpleName() + " has no " + member + " that takes the " + args.size() + " expected parameters"
    );
  }

  private static Object[] fit(Executable member, List<Object> args) {
    Class<?>[] types = member.getParameterTypes();
    if (args.size() != types.length && !(member.isVarArgs() && args.size() == types.length - 1)) return null;
    Object[] fitted = new Object[types.length];
    for (int at = 0; at < types.length; at++) {
      fitted[at] = Arguments.fit(at < args.size() ? args.get(at) : new Arguments.Literal(List.of()), types[at]);
      if (fitted[at] == Arguments.UNFIT) return null;
    }
    return fitted;
  }

  private static List<Executable> find(Class<?> type, String name) {
    List<Executable> found = new ArrayList<>();
    if (name.equals("<init>")) found.addAll(List.of(type.getDeclaredConstructors()));
    else addMethods(type, name, found);
    found.removeIf(member -> !member.trySetAccessible());
    found.sort(OVERLOADS);
    return found;
  }

  private static void addMethods(Class<?> type, String name, List<Executable> found) {
    if (type == null) return;
    for (Method method : type.getDeclaredMethods()) {
      if (method.getName().equals(name) && !method.isBridge()) found.add(method);
    }
    addMethods(type.getSuperclass(), name, found);
    for (Class<?> face : type.getInterfaces()) addMethods(face, name, found);
  }

  private Field field(Object target, String name) throws Missing {
    Class<?> type = classOf(target, name);
    Map<String, Field> known = fields.computeIfAbsent(type, key -> new HashMap<>());
    for (Class<?> owner = type; owner != null && !known.containsKey(name); owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        if (field.getName().equals(name) && field.trySetAccessible()) known.put(name, field);
      }
    }
    Field field = known.get(name);
    if (field != null && (target != type || Modifier.isStatic(field.getModifiers()))) return field;
    throw new Missing(type.getSimpleName() + " has no field " + name);
  }

  private static Class<?> classOf(Object target, String member) throws Missing {
    if (target == null) throw new Missing("the object whose " + member + " is needed is null");
    return target instanceof Class<?> type ? type : target.getClass();
  }
}
