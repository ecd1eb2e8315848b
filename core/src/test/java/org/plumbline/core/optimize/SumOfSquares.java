package org.plumbline.core.optimize;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import org.plumbline.core.internal.Require;
import org.plumbline.core.internal.Vectors;
import org.plumbline.core.objective.Capability;
import org.plumbline.core.objective.Evaluator;
import org.plumbline.core.objective.Objective;

/** F = Σ r² / 2 in two variables, from residuals with exact first and second derivatives. */
record SumOfSquares(String name, Residuals residuals, double[] start, double[] minimum)
    implements Objective {
  /** Each row is r, rx, ry, rxx, rxy, ryy. */
  interface Residuals {
    double[][] at(double x, double y);
  }

  static final SumOfSquares ROSENBROCK =
      new SumOfSquares(
          "Rosenbrock",
          (x, y) ->
              new double[][] {{10 * (y - x * x), -20 * x, 10, -20, 0, 0}, {1 - x, -1, 0, 0, 0, 0}},
          new double[] {-1.2, 1},
          new double[] {1, 1});

  static final SumOfSquares BEALE =
      new SumOfSquares(
          "Beale",
          (x, y) ->
              new double[][] {
                {1.5 - x + x * y, y - 1, x, 0, 1, 0},
                {2.25 - x + x * y * y, y * y - 1, 2 * x * y, 0, 2 * y, 2 * x},
                {2.625 - x + x * y * y * y, y * y * y - 1, 3 * x * y * y, 0, 3 * y * y, 6 * x * y}
              },
          new double[] {1, 1},
          new double[] {3, 0.5});

  /** Booth's function, lifted so far that rounding hides the last decreases. */
  static final SumOfSquares LIFTED_BOOTH =
      new SumOfSquares(
          "lifted Booth",
          (x, y) ->
              new double[][] {
                {x + 2 * y - 7, 1, 2, 0, 0, 0}, {2 * x + y - 5, 2, 1, 0, 0, 0}, {1e3, 0, 0, 0, 0, 0}
              },
          new double[] {-1, 0.5},
          new double[] {1, 3});

  /** Returns this function times a factor. */
  SumOfSquares times(double factor) {
    Residuals scaled =
        (x, y) -> {
          double[][] rows = residuals.at(x, y);
          for (double[] row : rows) {
            Vectors.scale(Math.sqrt(factor), row, row);
          }
          return rows;
        };
    return new SumOfSquares(name, scaled, start, minimum);
  }

  @Override
  public int dimension() {
    return 2;
  }

  @Override
  public Set<Capability> capabilities() {
    return EnumSet.of(Capability.CURVATURE, Capability.HESSIAN_VECTOR, Capability.NORMAL_MATRIX);
  }

  @Override
  public String toString() {
    return name;
  }

  @Override
  public Evaluator newEvaluator() {
    return new Evaluator() {
      private double[][] rows = {};

      @Override
      public double valueAndGradient(double[] point, double[] gradient) {
        Require.finite("point", point);
        rows = residuals.at(point[0], point[1]);
        Arrays.fill(gradient, 0);
        double value = 0;
        for (double[] r : rows) {
          value += r[0] * r[0] / 2;
          gradient[0] += r[0] * r[1];
          gradient[1] += r[0] * r[2];
        }
        return value;
      }

      @Override
      public double curvature(double[] d) {
        return form(d, 1);
      }

      @Override
      public double positiveCurvature(double[] d) {
        return form(d, 0);
      }

      @Override
      public void hessianVector(double[] d, double[] product) {
        double[] h = hessian(1);
        product[0] = h[0] * d[0] + h[1] * d[1];
        product[1] = h[2] * d[0] + h[3] * d[1];
      }

      @Override
      public void normalMatrix(double[] matrix) {
        System.arraycopy(hessian(0), 0, matrix, 0, 4);
      }

      private double form(double[] d, double residualShare) {
        Require.finite("direction", d);
        double[] h = hessian(residualShare);
        return h[0] * d[0] * d[0] + 2 * h[1] * d[0] * d[1] + h[3] * d[1] * d[1];
      }

      private double[] hessian(double residualShare) {
        double[] h = new double[4];
        for (double[] r : rows) {
          h[0] += r[1] * r[1] + residualShare * r[0] * r[3];
          h[1] += r[1] * r[2] + residualShare * r[0] * r[4];
          h[3] += r[2] * r[2] + residualShare * r[0] * r[5];
        }
        h[2] = h[1];
        return h;
      }
    };
  }
}
