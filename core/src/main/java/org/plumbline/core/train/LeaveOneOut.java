package org.plumbline.core.train;

import java.util.List;
import java.util.function.IntFunction;
import org.plumbline.core.internal.Parallel;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.optimize.Optimizer;
import org.plumbline.core.optimize.Result;
import org.plumbline.core.optimize.StoppingRule;

/**
 * Warm-started leave-one-out cross-validation: Saito and Nakano, "Second-order Learning Algorithm
 * with Squared Penalty Term", section 3.5. Each pattern is predicted by a network retrained without
 * it, starting from the weights learned on all patterns. Equal patterns are left out together.
 *
 * <p>That start has seen the pattern, so the estimate leans to the hopeful side where the objective
 * has many minima.
 *
 * @param rmse the root mean square of the held-out residuals, over patterns and outputs
 * @param evaluations those of the objective in all the retrainings
 */
public record LeaveOneOut(double rmse, long evaluations) {
  /**
   * Cross-validates the objective on its own patterns, as they are.
   *
   * @param start the weights that minimize the objective on all patterns
   * @throws java.util.concurrent.CancellationException if the thread is interrupted
   */
  public static LeaveOneOut run(
      NetworkObjective objective,
      double[] start,
      Optimizer optimizer,
      StoppingRule rule,
      int threads) {
    Network network = objective.network();
    Folds folds = Folds.of(objective.patterns(), Folds.LEAVE_ONE_OUT, 0);
    IntFunction<NetworkObjective> without =
        fold ->
            NetworkObjective.of(network, folds.training(fold))
                .withPenalty(objective.penalty(), objective.mu())
                .withNoise(objective.noise())
                .withKernel(objective.kernel());
    List<Result> runs =
        Parallel.map(
            folds.count(), threads, f -> optimizer.minimize(without.apply(f), start, rule));
    double squares = 0;
    for (int fold = 0; fold < runs.size(); fold++) {
      Patterns heldOut = folds.heldOut(fold);
      double[] weights = Learner.uninterrupted(runs.get(fold)).point();
      double[] outputs = network.predict(weights, heldOut.inputRow(0));
      for (int m = 0; m < outputs.length; m++) {
        squares += heldOut.count() * Math.pow(outputs[m] - heldOut.target(0, m), 2);
      }
    }
    return new LeaveOneOut(
        Math.sqrt(squares / objective.patternCount() / network.outputs()),
        runs.stream().mapToLong(run -> run.work().evaluations()).sum());
  }
}
