package org.plumbline.core.train;

import java.util.List;
import org.plumbline.core.internal.Parallel;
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
 * @param runs the number of retrainings
 * @param converged how many of them converged
 * @param evaluations their evaluations of the objective, in all
 */
public record LeaveOneOut(double rmse, int runs, int converged, long evaluations) {
  private record Retraining(double squares, boolean converged, long evaluations) {}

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
    Folds folds = new Folds(objective.patterns(), Folds.LEAVE_ONE_OUT, 0);
    List<Retraining> runs =
        Parallel.map(
            folds.count(),
            threads,
            fold -> {
              Result result =
                  Learner.uninterrupted(
                      optimizer.minimize(
                          Folds.moved(objective, folds.training(fold)), start, rule));
              double squares = squares(objective, result.point(), folds.heldOut(fold));
              return new Retraining(squares, result.converged(), result.work().evaluations());
            });
    double residuals = (double) objective.patternCount() * objective.network().outputs();
    return new LeaveOneOut(
        Math.sqrt(runs.stream().mapToDouble(Retraining::squares).sum() / residuals),
        runs.size(),
        (int) runs.stream().filter(Retraining::converged).count(),
        runs.stream().mapToLong(Retraining::evaluations).sum());
  }

  private static double squares(NetworkObjective objective, double[] weights, Patterns heldOut) {
    double sum = 0;
    for (int p = 0; p < heldOut.count(); p++) {
      double[] outputs = objective.network().predict(weights, heldOut.inputRow(p));
      for (int m = 0; m < outputs.length; m++) {
        double residual = outputs[m] - heldOut.target(p, m);
        sum += residual * residual;
      }
    }
    return sum;
  }
}
