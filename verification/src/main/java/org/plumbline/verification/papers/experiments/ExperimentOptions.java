package org.plumbline.verification.papers.experiments;

import org.plumbline.core.internal.Require;
import org.plumbline.core.kernel.KernelKind;

/**
 * How to run the experiments. The seed, the kernel and the size decide every figure but timings.
 *
 * @param quick whether to use few seeds and small budgets, which shows the report's form but is no
 *     test of the claims
 */
public record ExperimentOptions(long seed, int threads, KernelKind kernel, boolean quick) {
  /** Checks the number of threads. */
  public ExperimentOptions {
    Require.atLeast("threads", threads, 1);
  }
}
