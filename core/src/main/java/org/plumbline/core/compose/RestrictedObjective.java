package org.plumbline.core.compose;

import java.util.BitSet;
import java.util.EnumSet;
import java.util.Set;
import org.plumbline.core.internal.Require;
import org.plumbline.core.objective.Capability;
import org.plumbline.core.objective.Evaluator;
import org.plumbline.core.objective.Objective;

/**
 * An objective as a function of some of its parameters, with the others held fixed. It keeps every
 * capability of the whole, but of a sum of squares only the normal matrix.
 *
 * <p>The weights that are trained need not be those that are noisy (Ruiz de Angulo and Torras,
 * "Averaging over networks", end of section 5). A weight penalty still covers the fixed weights,
 * which adds a constant.
 */
public final class RestrictedObjective implements Objective {
  private final Objective whole;
  private final double[] fixed;
  private final int[] trained;

  private RestrictedObjective(Objective whole, double[] fixed, int[] trained) {
    this.whole = whole;
    this.fixed = fixed;
    this.trained = trained;
  }

  /**
   * Returns the restriction of an objective.
   *
   * @param point a point of the whole objective, which gives the fixed parameters their values
   * @param trained the distinct indices of the free parameters, in the order that they will have
   */
  public static RestrictedObjective of(Objective whole, double[] point, int... trained) {
    Require.finite("point", point, whole.dimension());
    Require.atLeast("the number of trained parameters", trained.length, 1);
    BitSet seen = new BitSet();
    for (int index : trained) {
      if (index < 0 || index >= point.length) {
        throw new IllegalArgumentException(
            "a trained index must lie in [0, " + point.length + "), but is " + index);
      }
      if (seen.get(index)) {
        throw new IllegalArgumentException("the trained index " + index + " is given twice");
      }
      seen.set(index);
    }
    return new RestrictedObjective(whole, point.clone(), trained.clone());
  }

  /** Returns the trained entries of a point of the whole objective. */
  public double[] select(double[] wholePoint) {
    double[] part = new double[trained.length];
    gather(Require.length("point", wholePoint, fixed.length), part);
    return part;
  }

  /** Returns the point of the whole objective that has these trained entries. */
  public double[] expand(double[] part) {
    return scatter(part, fixed.clone());
  }

  @Override
  public int dimension() {
    return trained.length;
  }

  @Override
  public Set<Capability> capabilities() {
    Set<Capability> kept = EnumSet.complementOf(EnumSet.of(Capability.LEAST_SQUARES));
    kept.retainAll(whole.capabilities());
    return kept;
  }

  @Override
  public int patternCount() {
    return whole.patternCount();
  }

  @Override
  public Evaluator newEvaluator() {
    return new RestrictedEvaluator();
  }

  private double[] scatter(double[] part, double[] all) {
    Require.length("a vector of trained parameters", part, trained.length);
    for (int k = 0; k < trained.length; k++) {
      all[trained[k]] = part[k];
    }
    return all;
  }

  private void gather(double[] all, double[] part) {
    Require.length("a vector of trained parameters", part, trained.length);
    for (int k = 0; k < trained.length; k++) {
      part[k] = all[trained[k]];
    }
  }

  private final class RestrictedEvaluator implements Evaluator {
    private final Evaluator inner = whole.newEvaluator();
    private final double[] wholePoint = fixed.clone();
    private final double[] wholeDirection = new double[fixed.length];
    private final double[] wholeResult = new double[fixed.length];
    private double[] wholeMatrix = new double[0];

    @Override
    public double valueAndGradient(double[] point, double[] gradient) {
      double value = inner.valueAndGradient(scatter(point, wholePoint), wholeResult);
      gather(wholeResult, gradient);
      return value;
    }

    @Override
    public double value(double[] point) {
      return inner.value(scatter(point, wholePoint));
    }

    @Override
    public double curvature(double[] direction) {
      return inner.curvature(scatter(direction, wholeDirection));
    }

    @Override
    public double positiveCurvature(double[] direction) {
      return inner.positiveCurvature(scatter(direction, wholeDirection));
    }

    @Override
    public void hessianVector(double[] direction, double[] product) {
      inner.hessianVector(scatter(direction, wholeDirection), wholeResult);
      gather(wholeResult, product);
    }

    @Override
    public void normalMatrix(double[] matrix) {
      int size = trained.length;
      Require.length("matrix", matrix, Math.multiplyExact(size, size));
      if (wholeMatrix.length == 0) {
        wholeMatrix = new double[Math.multiplyExact(fixed.length, fixed.length)];
      }
      inner.normalMatrix(wholeMatrix);
      for (int row = 0; row < size; row++) {
        for (int column = 0; column < size; column++) {
          matrix[row * size + column] = wholeMatrix[trained[row] * fixed.length + trained[column]];
        }
      }
    }

    @Override
    public double rangeGradient(double[] point, int from, int to, double[] gradient) {
      double value = inner.rangeGradient(scatter(point, wholePoint), from, to, wholeResult);
      gather(wholeResult, gradient);
      return value;
    }
  }
}
