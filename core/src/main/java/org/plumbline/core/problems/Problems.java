package org.plumbline.core.problems;

import java.util.Arrays;
import java.util.function.DoubleSupplier;
import java.util.function.LongFunction;
import java.util.function.ToDoubleFunction;
import org.apache.commons.rng.UniformRandomProvider;
import org.plumbline.core.Seeds;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.noise.NoiseDistribution;

/**
 * The papers' problems and two larger ones. The seed draws the patterns, with the same bits on
 * every machine; {@link Problem#start} takes a seed of its own.
 */
public final class Problems {
  /** Keeps the patterns' streams apart from those of starts that are given the same seed. */
  private static final long PATTERN_STREAM = 0x5041545445524EL;

  private static final int TEST_PATTERNS = 1000;
  private static final Population WAVES = new Population(2, Problems::wavesAndProducts, 0.1);
  private static final Population SINE =
      new Population(Math.PI, x -> StrictMath.sin(Arrays.stream(x).reduce(0, Double::sum)), 0);

  private Problems() {}

  /**
   * Returns the problem of Saito and Nakano, section 3.1: 1-5-1 with logistic units learns {@link
   * #paperBFunction} from 30 points of [-4, 4] with noise of 0.2. It has 5,000 test patterns.
   */
  public static Problem paperB(long seed) {
    Network network = Network.of(1, 5, 1).withActivation(Activation.LOGISTIC);
    Population source = new Population(4, x -> paperBFunction(x[0]), 0.2);
    return withNormalStarts(source.problem(network, 30, 5000, seed));
  }

  /** Returns (1 - x + 2x²) exp(-x² / 2). */
  public static double paperBFunction(double x) {
    return (1 - x + 2 * x * x) * StrictMath.exp(-x * x / 2);
  }

  /** Returns the 1-3-1 problem of Ruiz de Angulo and Torras: 5 points of sin x, start range 3. */
  public static Problem paperA1x3(long seed) {
    return SINE.problem(Network.of(1, 3, 1), 5, TEST_PATTERNS, seed).withStartRange(3);
  }

  /** Returns their 2-7-1 problem: 12 points of sin(x₁ + x₂), start range 2.5. */
  public static Problem paperA2x7(long seed) {
    return SINE.problem(Network.of(2, 7, 1), 12, TEST_PATTERNS, seed).withStartRange(2.5);
  }

  /** Returns their 6-20-1 problem: 80 points of sin(x₁ + … + x₆), start range 3. */
  public static Problem paperA6x20(long seed) {
    return SINE.problem(Network.of(6, 20, 1), 80, TEST_PATTERNS, seed).withStartRange(3);
  }

  /**
   * Returns an 8-16-1 problem with 1,000 patterns, and the units and starts of {@link #paperB}.
   * Inputs are uniform on [-2, 2], and the target is the sum of sin(a + b) + c d / 2 over groups
   * (a, b, c, d) of four inputs, divided by the root of the number of groups, with noise of 0.1.
   */
  public static Problem medium(long seed) {
    Network network = Network.of(8, 16, 1).withActivation(Activation.LOGISTIC);
    return withNormalStarts(WAVES.problem(network, 1000, TEST_PATTERNS, seed));
  }

  /** Returns a 16-64-1 problem with tanh units and 2,000 patterns like {@link #medium}'s. */
  public static Problem large(long seed) {
    return WAVES.problem(Network.of(16, 64, 1), 2000, TEST_PATTERNS, seed);
  }

  /** Saito and Nakano's starts: normal hidden weights, and an output that predicts the mean. */
  private static Problem withNormalStarts(Problem problem) {
    Network network = problem.network();
    Patterns training = problem.training();
    LongFunction<double[]> starts =
        seed -> {
          DoubleSupplier normal = NoiseDistribution.GAUSSIAN.sampler(Seeds.stream(seed));
          double[] weights = new double[network.weightCount()];
          Arrays.setAll(weights, k -> k < network.outputRow(0) ? normal.getAsDouble() : 0);
          for (int p = 0; p < training.count(); p++) {
            weights[network.outputRow(0)] += training.target(p, 0) / training.count();
          }
          return weights;
        };
    return new Problem(network, training, problem.test(), starts);
  }

  private static double wavesAndProducts(double[] x) {
    double sum = 0;
    for (int i = 0; i < x.length; i += 4) {
      sum += StrictMath.sin(x[i] + x[i + 1]) + x[i + 2] * x[i + 3] / 2;
    }
    return sum / Math.sqrt(x.length / 4.0);
  }

  /** Inputs uniform on ±reach, and a function of them plus Gaussian noise as the target. */
  private record Population(double reach, ToDoubleFunction<double[]> function, double noise) {
    Problem problem(Network network, int count, int tests, long seed) {
      return Problem.of(network, draw(network, count, seed, 0), draw(network, tests, seed, 1));
    }

    private Patterns draw(Network network, int count, long seed, int part) {
      UniformRandomProvider random = Seeds.stream(seed, PATTERN_STREAM, part);
      DoubleSupplier normal = NoiseDistribution.GAUSSIAN.sampler(random);
      double[][] inputs = new double[count][network.inputs()];
      double[][] targets = new double[count][1];
      for (int p = 0; p < count; p++) {
        Arrays.setAll(inputs[p], i -> reach * (2 * random.nextDouble() - 1));
        targets[p][0] = function.applyAsDouble(inputs[p]) + noise * normal.getAsDouble();
      }
      return Patterns.of(inputs, targets);
    }
  }
}
