package org.plumbline.verification.papers.experiments;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import org.plumbline.core.Progress;
import org.plumbline.core.Seeds;
import org.plumbline.core.internal.Parallel;
import org.plumbline.core.network.Network;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.problems.Problem;

/** What every experiment shares: its size, its random streams, and threads that report progress. */
record Lab(ExperimentOptions settings, Progress progress) {
  private static final int PATTERNS = 0;
  private static final int STARTS = 1;
  private static final int NOISE = 2;

  int size(int full, int quick) {
    return settings.quick() ? quick : full;
  }

  <T> List<T> runs(String task, int count, IntFunction<T> run) {
    AtomicInteger done = new AtomicInteger();
    progress.update(task, 0, count);
    return Parallel.map(
        count,
        settings.threads(),
        index -> {
          T result = run.apply(index);
          progress.update(task, done.incrementAndGet(), count);
          return result;
        });
  }

  /** Returns a data set. Equal numbers give every experiment the same patterns. */
  Problem problem(LongFunction<Problem> source, int number) {
    return source.apply(Seeds.derive(settings.seed(), PATTERNS, number));
  }

  double[] start(Problem problem, int number) {
    return problem.start(Seeds.derive(settings.seed(), STARTS, number));
  }

  long noiseSeed(int number) {
    return Seeds.derive(settings.seed(), NOISE, number);
  }

  NetworkObjective error(Problem problem) {
    return error(problem, problem.network());
  }

  NetworkObjective error(Problem problem, Network network) {
    return NetworkObjective.of(network, problem.training()).withKernel(settings.kernel());
  }
}
