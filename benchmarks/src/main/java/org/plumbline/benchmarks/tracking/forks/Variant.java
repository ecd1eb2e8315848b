package org.plumbline.benchmarks.tracking.forks;

import java.io.IOException;
import java.util.List;

/** One version of the code, measured a process at a time. */
public interface Variant {
  /** Returns what messages call it. */
  String name();

  /** Returns what its forks can run. */
  List<BenchmarkCase> cases();

  /** Runs one fork, whose number, from 1, names any files that are kept of it. */
  ForkResult run(BenchmarkCase what, int number, ForkLimits limits)
      throws IOException, InterruptedException;
}
