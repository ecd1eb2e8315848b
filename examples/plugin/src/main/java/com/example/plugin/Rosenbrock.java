package com.example.plugin;

import java.util.Arrays;
import java.util.Random;
import java.util.Set;
import org.plumbline.benchmarks.race.RaceProblem;
import org.plumbline.core.objective.Capability;
import org.plumbline.core.objective.Evaluator;
import org.plumbline.core.objective.Objective;

/**
 * An objective of your own: Rosenbrock's valley, F = Σ 100 (y - x²)² + (1 - x)² over ten pairs (x,
 * y). Its minimum is 0, where every parameter is 1.
 */
public final class Rosenbrock implements RaceProblem, Objective {
  private static final int DIMENSION = 20;

  @Override
  public String name() {
    return "rosenbrock";
  }

  @Override
  public String description() {
    return "Rosenbrock's valley, ten times over";
  }

  @Override
  public Objective objective() {
    return this;
  }

  @Override
  public double[] start(long seed) {
    return new Random(seed).doubles(DIMENSION, -2, 2).toArray();
  }

  @Override
  public int dimension() {
    return DIMENSION;
  }

  /** The curvature admits BPQ. Without it, only the methods that need a gradient alone run. */
  @Override
  public Set<Capability> capabilities() {
    return Set.of(Capability.CURVATURE);
  }

  @Override
  public Evaluator newEvaluator() {
    return new Valley();
  }

  private static final class Valley implements Evaluator {
    private double[] bound = {};

    @Override
    public double valueAndGradient(double[] point, double[] gradient) {
      bound = Arrays.copyOf(point, DIMENSION);
      double value = 0;
      for (int k = 0; k < DIMENSION; k += 2) {
        double x = point[k];
        double wall = point[k + 1] - x * x;
        value += 100 * wall * wall + (1 - x) * (1 - x);
        gradient[k] = -400 * x * wall - 2 * (1 - x);
        gradient[k + 1] = 200 * wall;
      }
      return value;
    }

    @Override
    public double curvature(double[] direction) {
      double sum = 0;
      for (int k = 0; k < DIMENSION; k += 2) {
        double x = bound[k];
        double dx = direction[k];
        double dy = direction[k + 1];
        sum +=
            (1200 * x * x - 400 * bound[k + 1] + 2) * dx * dx - 800 * x * dx * dy + 200 * dy * dy;
      }
      return sum;
    }
  }
}
