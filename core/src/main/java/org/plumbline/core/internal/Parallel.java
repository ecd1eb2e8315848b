package org.plumbline.core.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Runs independent tasks on several threads and returns their results in task order. */
public final class Parallel {
  private Parallel() {}

  /** Returns task(0) to task(count - 1). The first task to fail, in that order, throws here. */
  public static <T> List<T> map(int count, int threads, IntFunction<T> task) {
    if (Require.atLeast("threads", threads, 1) == 1 || count < 2) {
      return IntStream.range(0, count).mapToObj(task).toList();
    }
    ExecutorService pool = Executors.newFixedThreadPool(Math.min(threads, count));
    try {
      List<Future<T>> futures =
          IntStream.range(0, count).mapToObj(i -> pool.submit(() -> task.apply(i))).toList();
      List<T> results = new ArrayList<>(count);
      for (Future<T> future : futures) {
        results.add(future.get());
      }
      return List.copyOf(results);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error cause) {
        throw cause;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } finally {
      pool.shutdownNow();
    }
  }
}
