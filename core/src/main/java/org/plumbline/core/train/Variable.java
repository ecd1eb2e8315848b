package org.plumbline.core.train;

import java.util.List;
import java.util.Set;
import org.plumbline.core.internal.Require;

/**
 * A named column of numbers or of categories. A category's value is its index in the list.
 *
 * @param name the name by which tables are matched to a model
 * @param categories empty for a column of numbers, and otherwise at least two different texts
 */
public record Variable(String name, List<String> categories) {
  /** The largest magnitude of a value. Sums of squares stay finite below it. */
  public static final double MAX_MAGNITUDE = 1e100;

  public Variable {
    categories = List.copyOf(categories);
    int size = categories.size();
    String message = "column '%s' needs at least two categories, all different: %s";
    Require.that(size != 1 && Set.copyOf(categories).size() == size, message, name, categories);
  }

  public static Variable numeric(String name) {
    return new Variable(name, List.of());
  }

  public boolean isCategorical() {
    return !categories.isEmpty();
  }

  /** Returns the network inputs that it feeds: one for each category if there are three or more. */
  public int width() {
    return categories.size() > 2 ? categories.size() : 1;
  }

  /** Returns the index of the likeliest category, from a column's {@link #width} outputs. */
  public static int likeliest(double... probabilities) {
    int best = 0;
    for (int k = 1; k < probabilities.length; k++) {
      best = probabilities[k] > probabilities[best] ? k : best;
    }
    return probabilities.length == 1 && probabilities[0] > 0.5 ? 1 : best;
  }

  double checked(double value) {
    boolean index = value >= 0 && value < categories.size() && value == (int) value;
    if (isCategorical() ? index : Math.abs(value) <= MAX_MAGNITUDE) {
      return value;
    }
    String needs = isCategorical() ? "an index into " + categories : "numbers within ±1e100";
    throw new IllegalArgumentException(
        "column '" + name + "' needs " + needs + ", but has " + value);
  }
}
