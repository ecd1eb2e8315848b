package org.plumbline.core.train;

import java.util.List;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.optimize.Result;

/**
 * A trained model, and how it came about.
 *
 * @param mu the penalty's factor, given or chosen
 * @param run the optimizer's last run, whose point is the weights before any rounding
 * @param validation one score for each μ tried, by rising μ; empty if μ was given
 * @param folds the folds behind each score, or 0
 * @param searchRows the rows on which μ and the start were chosen: a sample of a large table
 * @param kernel the kernel of every run
 * @param expectedWork the estimate that {@link KernelKind#forWork} gets unless the kernel is fixed
 */
public record Fit(
    Model model,
    double mu,
    Result run,
    List<Score> validation,
    int folds,
    int searchRows,
    KernelKind kernel,
    double expectedWork) {
  /** Copies the list. */
  public Fit {
    validation = List.copyOf(validation);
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
