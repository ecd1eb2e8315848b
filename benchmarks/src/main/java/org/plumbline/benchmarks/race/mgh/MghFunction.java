package org.plumbline.benchmarks.race.mgh;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.plumbline.core.objective.Capability;
import org.plumbline.core.objective.LeastSquares;
import org.plumbline.core.objective.Objective;

/** One function of the set, as F = ½ Σ r_i². The paper's values are twice these. */
public final class MghFunction implements Objective {
  /** Returns residual i, counted from 1, and writes its slopes into a row that holds zeros. */
  @FunctionalInterface
  interface Residual {
    double at(int i, double[] x, double[] row);
  }

  private final String name;
  private final int residualCount;
  private final double leastSum;
  private final double[] start;
  private final Residual residual;

  MghFunction(String name, int residualCount, double leastSum, double[] start, Residual residual) {
    this.name = name;
    this.residualCount = residualCount;
    this.leastSum = leastSum;
    this.start = start;
    this.residual = residual;
  }

  /** Returns the functions in the paper's order. */
  public static List<MghFunction> all() {
    return Stream.concat(FixedSize.all().stream(), AnySize.all().stream()).toList();
  }

  /** Returns the function's name, such as {@code powell-singular}. */
  public String name() {
    return name;
  }

  /** Returns the number of residuals. */
  public int residualCount() {
    return residualCount;
  }

  /** Returns the lowest F. Where the paper gives six digits, the rest were computed. */
  public double minimum() {
    return leastSum / 2;
  }

  /**
   * Returns a multiple of the standard start. As in MINPACK's tests, the multiples of a start of
   * zeros have the factor in every entry.
   */
  public double[] start(double factor) {
    boolean shifted = factor != 1 && Arrays.stream(start).allMatch(entry -> entry == 0);
    return Arrays.stream(start).map(entry -> shifted ? factor : factor * entry).toArray();
  }

  @Override
  public int dimension() {
    return start.length;
  }

  @Override
  public Set<Capability> capabilities() {
    return Set.of(Capability.LEAST_SQUARES);
  }

  @Override
  public LeastSquares newEvaluator() {
    return new Tabulation();
  }

  private final class Tabulation implements LeastSquares {
    private final double[] values = new double[residualCount];
    private final double[][] columns = new double[start.length][residualCount];
    private final double[] row = new double[start.length];

    @Override
    public double valueAndGradient(double[] point, double[] gradient) {
      Arrays.fill(gradient, 0);
      double sum = 0;
      for (int i = 0; i < values.length; i++) {
        Arrays.fill(row, 0);
        values[i] = residual.at(i + 1, point, row);
        sum += values[i] * values[i];
        for (int k = 0; k < row.length; k++) {
          columns[k][i] = row[k];
          gradient[k] += values[i] * row[k];
        }
      }
      return sum / 2;
    }

    @Override
    public int residualCount() {
      return values.length;
    }

    @Override
    public void residuals(double[] residuals) {
      System.arraycopy(values, 0, residuals, 0, values.length);
    }

    @Override
    public void jacobian(Block block) {
      block.accept(columns, values.length);
    }
  }
}
