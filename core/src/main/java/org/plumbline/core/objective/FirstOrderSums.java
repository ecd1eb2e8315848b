package org.plumbline.core.objective;

import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.kernel.internal.Kernel;
import org.plumbline.core.objective.Worker.Job;

/** Puts the value and the gradient together from their terms, at the workspace's weights. */
final class FirstOrderSums {
  /** E, from the last call. */
  double error;

  /** The noise term, from the last call. */
  double noiseTerm;

  private final NetworkObjective objective;
  private final ActivityCache cache;
  private final Worker worker;
  private final ChunkedSum chunkedSum;
  private final IntFunction<Worker> workerForPatterns;
  private final double[] totals;
  private @Nullable RangeSum shortRanges;
  private @Nullable RangeSum longRanges;

  FirstOrderSums(
      NetworkObjective objective,
      ActivityCache cache,
      Worker worker,
      ChunkedSum chunkedSum,
      IntFunction<Worker> workerForPatterns) {
    this.objective = objective;
    this.cache = cache;
    this.worker = worker;
    this.chunkedSum = chunkedSum;
    this.workerForPatterns = workerForPatterns;
    totals = new double[worker.slots(Job.GRADIENT)];
  }

  double value() {
    SmallPass small = cache.small;
    if (small == null) {
      chunkedSum.run(Job.VALUE, totals);
      readTerms(worker, objective.patternCount());
    } else {
      error = small.error();
      noiseTerm = small.noiseTerm();
    }
    return valueWithPenalty(objective.mu());
  }

  double valueAndGradient(double[] gradient) {
    SmallPass small = cache.small;
    if (small == null) {
      chunkedSum.run(Job.GRADIENT, totals);
      readGradient(worker, objective.patternCount(), gradient);
    } else {
      error = small.error();
      noiseTerm = small.noiseTermAndGradient(gradient);
    }
    return addPenalty(objective.mu(), gradient);
  }

  /** The range gets its share of the penalty. */
  double rangeGradient(int from, int to, double[] gradient) {
    RangeSum range = rangeSum(to - from);
    range.run(from, to, totals);
    readGradient(range.worker, to - from, gradient);
    return addPenalty(objective.mu() * ((double) (to - from) / objective.patternCount()), gradient);
  }

  private RangeSum rangeSum(int patterns) {
    if (patterns <= Kernel.FEW_PATTERNS) {
      if (shortRanges == null) {
        Worker scalar = workerForPatterns.apply(Kernel.FEW_PATTERNS);
        shortRanges = new RangeSum(scalar, cache.blocks, Kernel.FEW_PATTERNS);
      }
      return shortRanges;
    }
    if (longRanges == null) {
      longRanges = new RangeSum(worker, cache.blocks, objective.patternCount());
    }
    return longRanges;
  }

  private void readTerms(Worker summed, int patterns) {
    error = totals[Sums.ERROR] / 2;
    noiseTerm = summed.noisePass == null ? 0 : summed.noisePass.value(totals, patterns);
  }

  private void readGradient(Worker summed, int patterns, double[] gradient) {
    readTerms(summed, patterns);
    System.arraycopy(totals, worker.gradientSlot, gradient, 0, gradient.length);
    if (summed.noisePass != null) {
      summed.noisePass.completeGradient(totals, gradient);
    }
  }

  private double addPenalty(double mu, double[] gradient) {
    if (mu != 0) {
      objective.penalty().addGradient(worker.space.weights, mu, gradient);
    }
    return valueWithPenalty(mu);
  }

  private double valueWithPenalty(double mu) {
    return error + noiseTerm + (mu == 0 ? 0 : mu * objective.penalty().value(worker.space.weights));
  }
}
