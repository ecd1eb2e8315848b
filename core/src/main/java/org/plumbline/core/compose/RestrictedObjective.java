package org.plumbline.core.compose;

import java.util.Arrays;
import java.util.List;
import org.plumbline.core.internal.Require;
import org.plumbline.core.objective.Objective;

/**
 * An objective as a function of some of its parameters, with the others held fixed.
 *
 * <p>The weights that are trained need not be those that are noisy (Ruiz de Angulo and Torras,
 * "Averaging over networks", end of section 5). A weight penalty still covers the fixed weights,
 * which adds a constant.
 */
public final class RestrictedObjective extends Composition {
  private RestrictedObjective(Objective whole, double[] fixed, int[] trained) {
    super(List.of(whole), fixed, trained);
  }

  /** Frees the parameters at these distinct indices, in this order. The point gives the others. */
  public static RestrictedObjective of(Objective whole, double[] point, int... trained) {
    Require.finite("point", point, whole.dimension());
    Require.atLeast("the number of trained parameters", trained.length, 1);
    boolean[] seen = new boolean[point.length];
    for (int index : trained) {
      boolean fresh = index >= 0 && index < point.length && !seen[index];
      Require.that(
          fresh, "the trained index %s is given twice or outside [0, %s)", index, seen.length);
      seen[index] = true;
    }
    return new RestrictedObjective(whole, point.clone(), trained.clone());
  }

  /** Returns the trained entries of a point of the whole objective. */
  public double[] select(double[] wholePoint) {
    Require.length("point", wholePoint, fixed.length);
    return Arrays.stream(trained).mapToDouble(index -> wholePoint[index]).toArray();
  }

  /** Returns the point of the whole objective that has these trained entries. */
  public double[] expand(double[] part) {
    return scatter(part, fixed.clone());
  }
}
