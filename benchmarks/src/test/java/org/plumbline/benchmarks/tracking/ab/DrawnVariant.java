package org.plumbline.benchmarks.tracking.ab;

import java.io.IOException;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;
import org.apache.commons.statistics.descriptive.StandardDeviation;
import org.plumbline.benchmarks.tracking.Corpus;
import org.plumbline.benchmarks.tracking.compare.CompareOptions;
import org.plumbline.benchmarks.tracking.forks.BenchmarkCase;
import org.plumbline.benchmarks.tracking.forks.ForkLimits;
import org.plumbline.benchmarks.tracking.forks.ForkResult;
import org.plumbline.benchmarks.tracking.forks.Variant;
import org.plumbline.benchmarks.tracking.internal.Costs;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;
import org.plumbline.benchmarks.tracking.results.Fork;
import org.plumbline.benchmarks.tracking.results.Measurement;
import org.plumbline.benchmarks.tracking.results.Shard;

/** A version whose forks come from a function, and take a second each. */
public record DrawnVariant(String name, List<BenchmarkId> ids, Draw draw) implements Variant {
  /** Gives a benchmark's fork of this number, from 1, or null for a crash. */
  public interface Draw {
    Fork fork(BenchmarkId id, int number) throws InterruptedException;
  }

  /** Returns options that measure until decided, within so many pairs in all. */
  public static AbOptions untilDecided(int pairs, Shard shard, long seed) {
    return new AbOptions(
        OptionalInt.empty(),
        OptionalDouble.of(2.0 * pairs),
        OptionalDouble.empty(),
        shard,
        seed,
        CompareOptions.DEFAULT);
  }

  /**
   * Returns real forks, drawn with replacement. So that no two agree, each is moved by a normal
   * draw with 0.3 of the standard deviation of the benchmark's forks.
   */
  public static Supplier<Fork> resampled(Corpus benchmark, UniformRandomProvider random) {
    double spread =
        StandardDeviation.of(benchmark.forks().stream().mapToDouble(Costs::typicalLog).toArray())
            .getAsDouble();
    Supplier<Fork> jitter = normal(0.3 * spread, random);
    return () ->
        benchmark.forks().get(random.nextInt(benchmark.forks().size())).times(jitter.get().mean());
  }

  /** Returns forks about 1 whose logarithms are normal. */
  public static Supplier<Fork> normal(double noise, UniformRandomProvider random) {
    ZigguratSampler.NormalizedGaussian normal = ZigguratSampler.NormalizedGaussian.of(random);
    return () -> Fork.of(Math.exp(noise * normal.sample()));
  }

  /** Returns every second project in the order of their names. The rules were tuned on the rest. */
  public static List<List<Corpus>> projects() throws IOException {
    List<List<Corpus>> all =
        List.copyOf(
            Corpus.read().stream()
                .collect(Collectors.groupingBy(Corpus::project, TreeMap::new, Collectors.toList()))
                .values());
    return IntStream.range(0, all.size()).filter(k -> k % 2 == 1).mapToObj(all::get).toList();
  }

  @Override
  public List<BenchmarkCase> cases() {
    BenchmarkCase.Phase none = new BenchmarkCase.Phase(0, 0);
    return ids.stream().map(id -> new BenchmarkCase(id, none, none, 1, List.of())).toList();
  }

  @Override
  public ForkResult run(BenchmarkCase what, int number, ForkLimits limits)
      throws InterruptedException {
    Fork fork = draw.fork(what.id(), number);
    return fork == null
        ? ForkResult.failed(1, "planted crash")
        : new ForkResult(
            List.of(BenchmarkResult.of(what.id(), Measurement.of("s/op", List.of(fork)))), 1, "");
  }
}
