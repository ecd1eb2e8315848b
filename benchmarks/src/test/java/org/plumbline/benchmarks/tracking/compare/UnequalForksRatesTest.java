package org.plumbline.benchmarks.tracking.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.apache.commons.rng.sampling.distribution.ContinuousSampler;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plumbline.benchmarks.tracking.Samples;
import org.plumbline.benchmarks.tracking.results.ResultSet;
import org.plumbline.core.Seeds;

/** The level where the sides differ in their forks and their noise, on simulated suites. */
class UnequalForksRatesTest {
  @ParameterizedTest
  @CsvSource({
    "20, 0.01, 3, 0.04, 200",
    "20, 0.04, 3, 0.01, 200",
    "20, 0.01, 3, 0.04, 1",
    "20, 0.04, 3, 0.04, 20",
    "10, 0.01, 2, 0.04, 20"
  })
  void unchangedSuitesFailNoMoreOftenThanTheLevel(
      int oldForks, double oldNoise, int newForks, double newNoise, int benchmarks) {
    ContinuousSampler normal = ZigguratSampler.NormalizedGaussian.of(Seeds.stream(1));
    int suites = (Samples.EXHAUSTIVE ? 100_000 : 2_000) / Math.max(10, benchmarks);
    long failed =
        IntStream.range(0, suites)
            .mapToObj(
                k ->
                    Comparison.of(
                        suite(normal, benchmarks, oldForks, oldNoise),
                        suite(normal, benchmarks, newForks, newNoise),
                        CompareOptions.DEFAULT))
            .filter(comparison -> comparison.count(BenchmarkVerdict.REGRESSED) > 0)
            .count();
    Samples.rate(
        oldForks
            + " forks at "
            + oldNoise
            + " against "
            + newForks
            + " at "
            + newNoise
            + ", suites of "
            + benchmarks
            + " that fail",
        failed,
        suites);
    assertThat(failed).isLessThanOrEqualTo(Samples.mostOf(suites, 0.025));
  }

  private static ResultSet suite(
      ContinuousSampler normal, int benchmarks, int forks, double noise) {
    return Samples.set(
        IntStream.range(0, benchmarks)
            .mapToObj(
                k ->
                    Samples.timed(
                        "b" + k,
                        Samples.forks(
                            normal.samples(forks).map(z -> 100 * Math.exp(noise * z)).toArray())))
            .toList());
  }
}
