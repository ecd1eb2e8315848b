package com.example.scikit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.IntStream;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.objective.BfgsMatrix;
import org.plumbline.core.objective.Capability;
import org.plumbline.core.objective.Evaluator;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.Objective;
import org.plumbline.core.objective.Penalty;
import org.plumbline.core.optimize.Bpq;
import org.plumbline.core.optimize.Result;
import org.plumbline.core.optimize.StoppingRule;

/** BPQ's side of compare.py, on scikit-learn's objective, whose penalty leaves out the biases. */
public record SameObjective(NetworkObjective whole, int[] biases) implements Objective {
  private static final long WARM_UP_NANOS = 4_000_000_000L;

  /** Reads the table's rows and then the starts, and prints seconds, iterations and F for each. */
  public static void main(String[] args) throws IOException {
    double[][] lines =
        new String(System.in.readAllBytes(), UTF_8)
            .lines()
            .map(line -> Arrays.stream(line.split(" ")).mapToDouble(Double::parseDouble).toArray())
            .toArray(double[][]::new);
    int rows = Integer.parseInt(args[0]);
    int inputs = lines[0].length - 1;
    Objective objective =
        of(
            Network.of(inputs, Integer.parseInt(args[1]), 1),
            Patterns.of(rows, inputs, 1, (p, i) -> lines[p][i], (p, m) -> lines[p][inputs]),
            Double.parseDouble(args[2]));
    ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    long warm = clock.getCurrentThreadCpuTime() + WARM_UP_NANOS;
    while (clock.getCurrentThreadCpuTime() < warm) {
      Bpq.standard().minimize(objective, lines[rows], StoppingRule.DEFAULT.withMaxIterations(100));
    }
    for (double[] start : Arrays.copyOfRange(lines, rows, lines.length)) {
      long began = clock.getCurrentThreadCpuTime();
      Result result = Bpq.standard().minimize(objective, start, StoppingRule.DEFAULT);
      double seconds = (clock.getCurrentThreadCpuTime() - began) / 1e9;
      if (!result.converged()) {
        throw new IllegalStateException("BPQ did not converge: " + result.reason());
      }
      System.out.println(seconds + " " + result.iterations() + " " + result.value());
    }
  }

  private static SameObjective of(Network network, Patterns patterns, double mu) {
    IntStream hidden = IntStream.range(0, network.hidden()).map(network::hiddenRow);
    return new SameObjective(
        NetworkObjective.of(network, patterns).withPenalty(Penalty.SQUARED, mu),
        IntStream.concat(hidden, IntStream.of(network.outputRow(0))).toArray());
  }

  @Override
  public int dimension() {
    return whole.dimension();
  }

  @Override
  public BfgsMatrix newBfgsMatrix() {
    return whole.newBfgsMatrix();
  }

  @Override
  public int patternCount() {
    return whole.patternCount();
  }

  @Override
  public Set<Capability> capabilities() {
    return Set.of(Capability.CURVATURE);
  }

  @Override
  public Evaluator newEvaluator() {
    Evaluator inner = whole.newEvaluator();
    return new Evaluator() {
      @Override
      public double valueAndGradient(double[] point, double[] gradient) {
        double value = inner.valueAndGradient(point, gradient);
        for (int k : biases) {
          gradient[k] -= whole.mu() * point[k];
        }
        return value - biasForm(point) / 2;
      }

      @Override
      public double curvature(double[] direction) {
        return inner.curvature(direction) - biasForm(direction);
      }

      @Override
      public double positiveCurvature(double[] direction) {
        return Math.max(0, inner.positiveCurvature(direction) - biasForm(direction));
      }
    };
  }

  private double biasForm(double[] vector) {
    double sum = 0;
    for (int k : biases) {
      sum += vector[k] * vector[k];
    }
    return whole.mu() * sum;
  }
}
