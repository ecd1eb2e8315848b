package org.plumbline.verification.derivative;

import java.util.List;
import org.apache.commons.rng.UniformRandomProvider;
import org.plumbline.core.Progress;
import org.plumbline.core.Seeds;

/** The options of a {@link DerivativeCheck}, which changes only copies that it has just made. */
final class DerivativeOptions implements Cloneable {
  double tolerance;
  double absolute;
  long seed = 1;
  int entryLimit = DerivativeCheck.DEFAULT_ENTRY_LIMIT;

  /** The most calls, or 0 for a number that suits the entry limit. */
  long budget;

  boolean pointOnly;
  List<Tensor> inputs = List.of();
  List<Tensor> outputs = List.of();
  OptionStyle style = OptionStyle.JAVA;
  Progress progress = Progress.NONE;

  DerivativeOptions copy() {
    try {
      return (DerivativeOptions) clone();
    } catch (CloneNotSupportedException impossible) {
      throw new AssertionError(impossible);
    }
  }

  /** Returns the error that the user allows in a claim. */
  double allowance(double claim) {
    return absolute + (Double.isFinite(claim) ? tolerance * Math.abs(claim) : 0);
  }

  int usualEntries() {
    return Math.max(entryLimit, DerivativeCheck.DEFAULT_ENTRY_LIMIT);
  }

  UniformRandomProvider random(long... stream) {
    return Seeds.stream(seed, stream);
  }
}
