package org.plumbline.reports.race;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.race.OffClock;
import org.plumbline.core.objective.Capability;
import org.plumbline.core.objective.Evaluator;
import org.plumbline.core.objective.LeastSquares;
import org.plumbline.core.objective.Objective;
import org.plumbline.reports.process.ProgramException;
import org.plumbline.reports.process.ProgramFunction;
import org.plumbline.reports.process.Quantity;

/**
 * A program as an objective: half the sum of the squares of its values if it gives their Jacobian,
 * and otherwise its value. All evaluators share the program and its last reply, so judging the
 * point that an optimizer has just evaluated takes no request.
 */
final class ProgramObjective implements Objective, OffClock {
  /** What the program gave at a point. The arrays of what it does not give are empty. */
  private record Evaluation(
      double[] point,
      double value,
      double[] gradient,
      double[] residuals,
      double[][] columns,
      double[][] hessian) {}

  private final ProgramFunction function;
  private final int dimension;
  private final Set<Capability> capabilities = EnumSet.noneOf(Capability.class);
  private @Nullable Evaluation last;
  private @Nullable ProgramException failure;
  private long waited;

  /** Takes a program, and starts that must be inside its domain. */
  ProgramObjective(ProgramFunction function, List<double[]> starts) {
    this.function = function;
    double[] first = starts.get(0);
    dimension = first.length;
    if (function.gives(Quantity.JACOBIAN)) {
      capabilities.add(Capability.LEAST_SQUARES);
    } else if (!function.gives(Quantity.GRADIENT)) {
      throw new IllegalArgumentException("a race needs the program's \"gradient\" or \"jacobian\"");
    }
    for (int s = 0; s < starts.size(); s++) {
      if (!Double.isFinite(ask(starts.get(s)).value())) {
        throw new IllegalArgumentException(
            "--at number " + (s + 1) + " is outside the function's domain");
      }
    }
    // The Hessian is that of "value", which need not be half the sum of the squares.
    double value = ask(first).value();
    if (function.gives(Quantity.HESSIAN)
        && Math.abs(function.value(first) - value) <= 1e-6 * Math.abs(value)) {
      capabilities.addAll(List.of(Capability.CURVATURE, Capability.HESSIAN_VECTOR));
    }
  }

  /** Returns what to add to the program's name to say what is minimized. */
  String form() {
    return function.gives(Quantity.JACOBIAN)
        ? ", half the sum of the squares of its " + function.rows() + " values"
        : "";
  }

  @Override
  public int dimension() {
    return dimension;
  }

  @Override
  public Set<Capability> capabilities() {
    return capabilities;
  }

  @Override
  public Evaluator newEvaluator() {
    return new Asking();
  }

  @Override
  public synchronized long uncharged() {
    return waited;
  }

  /** A failure is thrown again at every later call, so that the race ends and no run is blamed. */
  private synchronized Evaluation evaluate(double[] point) {
    if (failure != null) {
      throw failure;
    }
    long began = System.nanoTime();
    try {
      if (last == null || !Arrays.equals(point, last.point())) {
        last = ask(point.clone());
      }
      return last;
    } catch (ProgramException e) {
      failure = e;
      throw e;
    } finally {
      waited += System.nanoTime() - began;
    }
  }

  private Evaluation ask(double[] x) {
    double[][] none = {};
    double[][] hessian = capabilities.contains(Capability.CURVATURE) ? function.hessian(x) : none;
    if (!function.gives(Quantity.JACOBIAN)) {
      double[] gradient = function.gradient(x);
      return new Evaluation(x, function.value(x), gradient, new double[0], none, hessian);
    }
    double[][] rows = function.jacobian(x);
    double[] residuals = function.values(x);
    double[][] columns = new double[dimension][];
    Arrays.setAll(columns, k -> Arrays.stream(rows).mapToDouble(row -> row[k]).toArray());
    double[] gradient = Arrays.stream(columns).mapToDouble(each -> dot(each, residuals)).toArray();
    return new Evaluation(x, dot(residuals, residuals) / 2, gradient, residuals, columns, hessian);
  }

  private static double dot(double[] a, double[] b) {
    return IntStream.range(0, a.length).mapToDouble(k -> a[k] * b[k]).sum();
  }

  private final class Asking implements LeastSquares {
    private @Nullable Evaluation bound;

    @Override
    public double valueAndGradient(double[] point, double[] gradient) {
      bound = evaluate(point);
      System.arraycopy(bound.gradient(), 0, gradient, 0, dimension);
      return bound.value();
    }

    @Override
    public double curvature(double[] direction) {
      double[] product = new double[dimension];
      hessianVector(direction, product);
      return dot(direction, product);
    }

    @Override
    public void hessianVector(double[] direction, double[] product) {
      Arrays.setAll(product, k -> dot(bound().hessian()[k], direction));
    }

    @Override
    public int residualCount() {
      return function.rows();
    }

    @Override
    public void residuals(double[] residuals) {
      System.arraycopy(bound().residuals(), 0, residuals, 0, function.rows());
    }

    @Override
    public void jacobian(Block block) {
      block.accept(bound().columns(), function.rows());
    }

    private Evaluation bound() {
      if (bound == null) {
        throw new IllegalStateException("no point is bound");
      }
      return bound;
    }
  }
}
