package org.plumbline.core.optimize;

import java.util.Arrays;
import java.util.Set;
import java.util.stream.IntStream;
import org.plumbline.core.internal.Vectors;
import org.plumbline.core.objective.Capability;
import org.plumbline.core.objective.LeastSquares;
import org.plumbline.core.objective.Objective;

/**
 * F = factor Σ (model - y)² / 2, whose parameter k is the model's in units of units[k].
 *
 * @param rows each is y and then the inputs
 */
record Regression(
    Formula.Term model,
    double[][] rows,
    double factor,
    double[] units,
    Set<Capability> capabilities)
    implements Objective {
  static Regression of(String formula, int dimension, double[][] rows) {
    double[] ones = new double[dimension];
    Arrays.fill(ones, 1);
    return new Regression(Formula.parse(formula), rows, 1, ones, Set.of(Capability.LEAST_SQUARES));
  }

  Regression times(double newFactor) {
    return new Regression(model, rows, newFactor, units, capabilities);
  }

  Regression inUnits(double[] newUnits) {
    return new Regression(model, rows, factor, newUnits, capabilities);
  }

  Regression withGradientAlone() {
    return new Regression(model, rows, factor, units, Set.of());
  }

  /** Returns the digits of the worst parameter, up to the 11 that NIST certifies. */
  double digits(double[] point, double[] exact) {
    return IntStream.range(0, point.length)
        .mapToDouble(k -> -Math.log10(Math.abs(point[k] * units[k] / exact[k] - 1)))
        .map(digits -> Math.max(0, Math.min(11, digits)))
        .min()
        .orElseThrow();
  }

  @Override
  public int dimension() {
    return units.length;
  }

  @Override
  public LeastSquares newEvaluator() {
    double[] values = new double[rows.length];
    double[][] columns = new double[units.length][rows.length];
    double root = Math.sqrt(factor);
    return new LeastSquares() {
      @Override
      public double valueAndGradient(double[] point, double[] gradient) {
        double[] b =
            IntStream.range(0, point.length).mapToDouble(k -> point[k] * units[k]).toArray();
        for (int i = 0; i < rows.length; i++) {
          double[] found = model.at(b, Arrays.copyOfRange(rows[i], 1, rows[i].length));
          values[i] = root * (found[0] - rows[i][0]);
          for (int k = 0; k < b.length; k++) {
            columns[k][i] = root * found[k + 1] * units[k];
          }
        }
        Arrays.setAll(gradient, k -> Vectors.dot(columns[k], values));
        return Vectors.dot(values, values) / 2;
      }

      @Override
      public int residualCount() {
        return rows.length;
      }

      @Override
      public void residuals(double[] residuals) {
        System.arraycopy(values, 0, residuals, 0, values.length);
      }

      @Override
      public void jacobian(Block block) {
        block.accept(columns, rows.length);
      }
    };
  }
}
