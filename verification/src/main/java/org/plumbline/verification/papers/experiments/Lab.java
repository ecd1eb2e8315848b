package org.plumbline.verification.papers.experiments;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.plumbline.core.Progress;
import org.plumbline.core.Seeds;
import org.plumbline.core.internal.Parallel;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.problems.Problem;

/**
 * What the experiments share. The seed, the kernel and the size decide every figure but timings.
 *
 * @param quick whether to use few seeds and small budgets, which is no test of the claims
 */
public record Lab(long seed, int threads, KernelKind kernel, boolean quick, Progress progress) {
  private static final int PATTERNS = 0;
  private static final int STARTS = 1;
  private static final int NOISE = 2;

  int size(int full, int preview) {
    return quick ? preview : full;
  }

  /** Returns so many starts on each data set. Every experiment gets the same data sets. */
  List<Replicate> replicates(LongFunction<Problem> source, int dataSets, int starts) {
    List<Replicate> replicates = new ArrayList<>();
    for (int k = 0; k < dataSets * starts; k++) {
      Problem problem = source.apply(Seeds.derive(seed, PATTERNS, k / starts));
      double[] start = problem.start(Seeds.derive(seed, STARTS, k));
      replicates.add(new Replicate(problem, start, Seeds.derive(seed, NOISE, k), kernel));
    }
    return replicates;
  }

  <S, T> List<T> each(String task, List<S> cases, Function<S, T> run) {
    AtomicInteger done = new AtomicInteger();
    progress.update(task, 0, cases.size());
    return Parallel.map(
        cases.size(),
        threads,
        index -> {
          T result = run.apply(cases.get(index));
          progress.update(task, done.incrementAndGet(), cases.size());
          return result;
        });
  }

  <T> Sweep<T> sweep(
      String task,
      List<Replicate> on,
      List<Double> settings,
      BiFunction<Replicate, Double, T> run) {
    return new Sweep<>(
        settings, each(task, on, one -> settings.stream().map(x -> run.apply(one, x)).toList()));
  }
}
