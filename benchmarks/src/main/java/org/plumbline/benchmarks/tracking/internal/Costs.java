package org.plumbline.benchmarks.tracking.internal;

import java.util.Arrays;
import org.plumbline.benchmarks.tracking.results.Fork;
import org.plumbline.benchmarks.tracking.results.Mode;

/** Scores as the logarithm of a cost, so that higher is worse in every mode. */
public final class Costs {
  private Costs() {}

  /** Tells whether a time or a throughput has a logarithm. */
  public static boolean isUsable(double score) {
    return score > 0 && Double.isFinite(score);
  }

  /** Returns the logarithm of the time per operation, up to the unit's constant. */
  public static double log(Mode mode, double score) {
    return mode.higherIsBetter() ? -Math.log(score) : Math.log(score);
  }

  /** Returns the mean logarithm of a fork's iterations, without the top and bottom fifth. */
  public static double typicalLog(Fork fork) {
    double[] scores = fork.iterations();
    Arrays.sort(scores);
    int cut = scores.length / 5;
    if (!isUsable(scores[cut])) {
      // An iteration may finish no operation.
      return Math.log(fork.mean());
    }
    double sum = 0;
    for (int k = cut; k < scores.length - cut; k++) {
      sum += Math.log(scores[k]);
    }
    return sum / (scores.length - 2 * cut);
  }
}
