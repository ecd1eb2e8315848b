package org.plumbline.benchmarks.jmh;

import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.plumbline.benchmarks.race.RaceProblem;
import org.plumbline.benchmarks.race.RaceProblems;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.optimize.Optimizer;
import org.plumbline.core.optimize.Optimizers;
import org.plumbline.core.optimize.Result;
import org.plumbline.core.optimize.StoppingRule;

/**
 * The mean time to converge, |∇F|² / N &lt; 1e-12, on the vector kernel. Every call begins afresh
 * from the same starts, and a run that does not converge fails the benchmark rather than look fast.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(value = 3, jvmArgsAppend = "--add-modules=jdk.incubator.vector")
@State(Scope.Thread)
public class Convergence {
  /** A change in the last bit sends a run along another path; several starts even that out. */
  private static final int STARTS = 5;

  private static final StoppingRule RULE = StoppingRule.DEFAULT.withMaxEvaluations(1_000_000);

  /** Any of the race's problems. On the first the optimizer's own steps weigh most. */
  @Param({"paper-b", "8-16-1"})
  public String problem;

  /** Any of core's optimizers. */
  @Param({"bpq", "lbfgs", "lm"})
  public String optimizer;

  private RaceProblem chosen;
  private Optimizer method;
  private double[][] starts;

  /** Makes the problem and its starts. */
  @Setup
  public void setUp() {
    if (KernelKind.preferred() != KernelKind.VECTOR) {
      throw new IllegalStateException("the vector kernel is not available");
    }
    chosen = RaceProblems.named(problem, RaceProblems.all(1));
    method = Optimizers.named(optimizer);
    starts = IntStream.range(0, STARTS).mapToObj(chosen::start).toArray(double[][]::new);
  }

  /** Minimizes from each start, and returns the iterations taken. */
  @Benchmark
  @OperationsPerInvocation(STARTS)
  public long minimize() {
    long iterations = 0;
    for (double[] start : starts) {
      Result result = method.minimize(chosen.objective(), start, RULE);
      if (!result.converged()) {
        throw new IllegalStateException(
            optimizer + " did not converge on " + problem + ": " + result.reason());
      }
      iterations += result.iterations();
    }
    return iterations;
  }
}
