package org.plumbline.core.objective;

import java.util.Set;
import org.plumbline.core.kernel.internal.Kernels;

/** A function to minimize. It is immutable and can be shared; each thread makes an evaluator. */
public interface Objective {
  /** Returns the number of parameters. */
  int dimension();

  /** Returns a new evaluator, for use by one thread at a time. */
  Evaluator newEvaluator();

  /** Returns the optional operations that the evaluators support. */
  default Set<Capability> capabilities() {
    return Set.of();
  }

  /** Returns the number of patterns that the objective sums over, or 1 if it is no such sum. */
  default int patternCount() {
    return 1;
  }

  /** Returns a new matrix for BPQ, on the same kind of arithmetic as the evaluators use. */
  default BfgsMatrix newBfgsMatrix() {
    return Kernels.symmetricMatrix(false, dimension())::updateAndMultiply;
  }
}
