package org.plumbline.core.train;

import java.util.List;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.optimize.Result;

/**
 * A trained model, and how it came about.
 *
 * @param mu the penalty's factor, given or chosen
 * @param runs those that led to the model, each from where the one before it ended
 * @param converged whether the gradient vanished or, with ReLU units, the objective stopped falling
 * @param validation one score for each μ tried, by rising μ; empty if μ was given
 * @param folds the folds behind each score, or 0
 * @param searchRows the rows on which μ and the start were chosen: a sample of a large table
 * @param kernel the kernel of every run
 */
public record Fit(
    Model model,
    double mu,
    String optimizer,
    List<Result> runs,
    boolean converged,
    List<Score> validation,
    int folds,
    int searchRows,
    KernelKind kernel) {
  /** Returns the last run, whose point is the weights before any rounding. */
  public Result run() {
    return runs.get(runs.size() - 1);
  }

  /** Returns the iterations from the start to the model. */
  public long iterations() {
    return runs.stream().mapToLong(Result::iterations).sum();
  }

  /**
   * The error E for each row and output, in the network's units, and under the weight noise if
   * there is any. It is infinite if the optimizer diverged.
   *
   * @param heldOut on the rows that each fold left out
   * @param standardError of {@code heldOut}, from the spread among folds
   * @param training on the rows that each fold learned
   */
  public record Score(double mu, double heldOut, double standardError, double training) {}
}
