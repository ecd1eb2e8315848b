package org.plumbline.verification.derivative;

import java.util.List;
import org.plumbline.core.Progress;

/** The options of a {@link DerivativeCheck}, which changes only copies that it has just made. */
final class DerivativeOptions {
  double tolerance;
  double absolute;
  long seed = 1;
  int entryLimit = DerivativeCheck.DEFAULT_ENTRY_LIMIT;

  /** The most calls, or 0 for a number that suits the entry limit. */
  long budget;

  /** The share of a claim by which a fault must be ruled out. */
  double coarsest = Agreement.COARSEST;

  boolean pointOnly;
  List<Tensor> inputs = List.of();
  List<Tensor> outputs = List.of();
  OptionStyle style = OptionStyle.JAVA;
  Progress progress = Progress.NONE;

  DerivativeOptions copy() {
    DerivativeOptions copy = new DerivativeOptions();
    copy.tolerance = tolerance;
    copy.absolute = absolute;
    copy.seed = seed;
    copy.entryLimit = entryLimit;
    copy.budget = budget;
    copy.coarsest = coarsest;
    copy.pointOnly = pointOnly;
    copy.inputs = inputs;
    copy.outputs = outputs;
    copy.style = style;
    copy.progress = progress;
    return copy;
  }

  /** Returns the error that the user allows in a claim. */
  double allowance(double claim) {
    return absolute + (Double.isFinite(claim) ? tolerance * Math.abs(claim) : 0);
  }
}
