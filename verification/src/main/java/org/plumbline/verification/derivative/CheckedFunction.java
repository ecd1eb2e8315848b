package org.plumbline.verification.derivative;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.internal.Require;

/** Calls the user's code, counts the calls against a budget, and sees which type it computes in. */
final class CheckedFunction {
  /** Ends the measurements, so that the check reports what it knows. */
  static final class BudgetSpent extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  final DerivativeOptions options;
  final double[] point;
  final double[] valuesAtPoint;
  long calls = 1;
  long budget = Long.MAX_VALUE;

  /** Whether every value and every claim so far was a float32. */
  boolean single = true;

  private final UnaryOperator<double[]> function;

  CheckedFunction(DerivativeOptions options, UnaryOperator<double[]> function, double[] point) {
    Require.atLeast("the point's length", Require.finite("point", point).length, 1);
    this.options = options;
    this.function = function;
    this.point = point.clone();
    valuesAtPoint = copy(function.apply(point.clone()));
    Require.atLeast("the number of values", valuesAtPoint.length, 1);
    for (double value : valuesAtPoint) {
      String message = "the function must be finite at the point, but gives %s";
      Require.that(Double.isFinite(value), message, value);
    }
  }

  /** Returns the function's values, with NaN for any that is not finite. */
  double[] values(double[] x) {
    double[] values = call("the function's result", function, x, valuesAtPoint.length);
    Arrays.setAll(values, row -> Double.isFinite(values[row]) ? values[row] : Double.NaN);
    return values;
  }

  /** Starts a check of the derivative along each coordinate, or else along one direction. */
  BasePoint claiming(UnaryOperator<double[]> derivative, @Nullable Direction fixed) {
    int length = valuesAtPoint.length * (fixed == null ? point.length : 1);
    UnaryOperator<double[]> claims = x -> call("the derivative", derivative, x, length);
    return new BasePoint(
        this, new BasePoint.Subject(this::values, claims, fixed, null), point, valuesAtPoint);
  }

  /** Hands over an array, which the code may keep or alter. It may refuse all but the point. */
  double[] call(String name, UnaryOperator<double[]> user, double[] x, int length) {
    if (calls >= budget) {
      throw new BudgetSpent();
    }
    calls++;
    boolean atPoint = Arrays.equals(x, point);
    double[] result;
    try {
      result = copy(user.apply(x));
    } catch (IllegalArgumentException | ArithmeticException outsideDomain) {
      if (atPoint) {
        throw outsideDomain;
      }
      result = new double[length];
      Arrays.fill(result, Double.NaN);
    }
    return Require.length(name, result, length);
  }

  /** Returns the machine epsilon of the type. */
  double epsilon() {
    return single ? Math.ulp(1f) : Math.ulp(1.0);
  }

  /** The user's code may reuse the array that it returns. */
  private double[] copy(double[] result) {
    single = single && Arrays.stream(result).allMatch(v -> (float) v == v || Double.isNaN(v));
    return result.clone();
  }
}
