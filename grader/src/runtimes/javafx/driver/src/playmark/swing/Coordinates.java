package playmark.swing;

import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.awt.geom.RectangularShape;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import playmark.compiler.GameLoader;

/**
 * Finds the variables that hold a thing's place, and changes them. They are two fields of one object, within reach of
 * the object that drew the thing, whose names and values fit where it was drawn.
 */
final class Coordinates {

  private static final Pattern ACROSS = Pattern.compile("(?i)x|left");
  private static final Pattern DOWN = Pattern.compile("(?i)y|top");
  private static final Pattern NO_PLACE = Pattern.compile("(?i)^[dv]_?[xy]$|vel|speed|dir|m(ax|in)|start|init");
  /** The thing may have taken a step since it was drawn. */
  private static final double MAX_ERROR_PX = 12;
  /** A game may keep a place twice: exactly, and rounded in a `Rectangle`. */
  private static final double ROUNDING_PX = 2;
  private static final int MAX_OBJECTS = 2000;

  private record Variable(Object holder, Field field, double errorPx) {
    void add(double px) {
      double sum = ((Number) read(field, holder)).doubleValue() + px;
      try {
        if (field.getType() == int.class) field.setInt(holder, (int) Math.round(sum));
        else if (field.getType() == float.class) field.setFloat(holder, (float) sum);
        else field.setDouble(holder, sum);
      } catch (IllegalAccessException impossible) {
        throw new IllegalStateException(impossible);
      }
    }
  }

  private record Pair(Variable x, Variable y) {
    double errorPx() {
      return x.errorPx + y.errorPx;
    }
  }

  private Coordinates() {}

  /** `drawn` and `shift` are in the game's own units. Says whether the variables were found. */
  static boolean move(Object drawer, Rectangle2D drawn, Point2D shift) {
    List<Pair> pairs = new ArrayList<>();
    for (Object holder : reachableFrom(drawer)) {
      Optional<Variable> x = findVariable(holder, ACROSS, drawn.getMinX(), drawn.getCenterX());
      Optional<Variable> y = findVariable(holder, DOWN, drawn.getMinY(), drawn.getCenterY());
      if (x.isPresent() && y.isPresent() && !x.get().field.equals(y.get().field)) pairs.add(new Pair(x.get(), y.get()));
    }
    double leastErrorPx = pairs.stream().mapToDouble(Pair::errorPx).min().orElse(0);
    for (Pair pair : pairs) {
      if (pair.errorPx() > leastErrorPx + ROUNDING_PX) continue;
      pair.x.add(shift.getX());
      pair.y.add(shift.getY());
    }
    return !pairs.isEmpty();
  }

  /** A game keeps either a thing's edge or its middle. */
  private static Optional<Variable> findVariable(Object holder, Pattern name, double edge, double middle) {
    return fieldsOf(holder)
      .stream()
      .filter(field -> isChangeableNumber(field) && name.matcher(field.getName()).find())
      .filter(field -> !NO_PLACE.matcher(field.getName()).find())
      .map(field -> {
        double value = ((Number) read(field, holder)).doubleValue();
        return new Variable(holder, field, Math.min(Math.abs(value - edge), Math.abs(value - middle)));
      })
      .filter(variable -> variable.errorPx <= MAX_ERROR_PX)
      .min(Comparator.comparingDouble(Variable::errorPx));
  }

  private static boolean isChangeableNumber(Field field) {
    return List.of(int.class, float.class, double.class).contains(field.getType()) && !Modifier.isFinal(field.getModifiers());
  }

  /** The nearest first. A class stands for its static fields. None of the game's code is run. */
  private static List<Object> reachableFrom(Object start) {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Object> found = new ArrayList<>(List.of(start));
    seen.add(start);
    for (int at = 0; at < found.size() && found.size() < MAX_OBJECTS; at++) {
      for (Object part : partsOf(found.get(at))) if (part != null && seen.add(part)) found.add(part);
    }
    return found;
  }

  private static Collection<?> partsOf(Object holder) {
    if (holder instanceof Object[] array) return Arrays.asList(array);
    if (holder instanceof Collection<?> items && !isGames(holder.getClass())) return new ArrayList<>(items);
    List<Object> parts = new ArrayList<>();
    for (Field field : fieldsOf(holder)) if (!field.getType().isPrimitive()) parts.add(read(field, holder));
    if (isGames(holder.getClass())) parts.add(holder.getClass());
    if (holder instanceof Class<?> type && type.isAnonymousClass()) parts.add(type.getEnclosingClass());
    return parts;
  }

  /** Those that the game declares, and the public ones of AWT's points and shapes. */
  private static List<Field> fieldsOf(Object holder) {
    boolean isStatic = holder instanceof Class<?>;
    boolean isGeometry = holder instanceof Point2D || holder instanceof RectangularShape;
    List<Field> fields = new ArrayList<>();
    for (Class<?> type = isStatic ? (Class<?>) holder : holder.getClass(); type != null; type = type.getSuperclass()) {
      if (!isGames(type) && !isGeometry) break;
      for (Field field : type.getDeclaredFields()) {
        if (Modifier.isStatic(field.getModifiers()) == isStatic && field.trySetAccessible()) fields.add(field);
      }
    }
    return fields;
  }

  private static boolean isGames(Class<?> type) {
    return type.getClassLoader() instanceof GameLoader;
  }

  private static Object read(Field field, Object holder) {
    try {
      return field.get(holder);
    } catch (IllegalAccessException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
