package org.plumbline.benchmarks.tracking.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.plumbline.benchmarks.tracking.Samples.allocating;
import static org.plumbline.benchmarks.tracking.Samples.quiet;
import static org.plumbline.benchmarks.tracking.Samples.timed;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.plumbline.benchmarks.tracking.Damage;
import org.plumbline.benchmarks.tracking.compare.BenchmarkVerdict;

class HistoryProperties {
  private static final List<HistoryRun> SOUND =
      Histories.runs(Histories.noisy(1, 10, 0.01, 0, k -> 1));

  @Provide
  Arbitrary<String> runs() {
    return Damage.to(
        List.of(
            HistoryFormat.write(
                Histories.run(
                    10, "ci", "17", List.of(allocating(timed("b0", quiet(100)), quiet(64)))))));
  }

  @Provide
  Arbitrary<String> acceptances() {
    return Damage.to(
        List.of(
            HistoryFormat.write(Acceptance.upTo(SOUND.get(5), "ci", Pattern.compile("b"), "why"))));
  }

  @Property(seed = "1", tries = 1000)
  void anyRunIsJudgedOrRefusedByName(@ForAll("runs") String text) throws IOException {
    HistoryRun run;
    try {
      run = HistoryFormat.readRun("input", text);
    } catch (IllegalArgumentException refusal) {
      assertClear(refusal);
      return;
    }
    List<HistoryRun> runs = Stream.concat(SOUND.stream(), Stream.of(run)).toList();
    assertThat(Histories.check(runs).trends())
        .isNotEmpty()
        .noneMatch(trend -> trend.verdict() == BenchmarkVerdict.REGRESSED);
  }

  @Property(seed = "1", tries = 500)
  void anyAcceptanceIsAppliedOrRefusedByName(@ForAll("acceptances") String text)
      throws IOException {
    Acceptance acceptance;
    try {
      acceptance = HistoryFormat.readAcceptance("input", text);
    } catch (IllegalArgumentException refusal) {
      assertClear(refusal);
      return;
    }
    assertThat(Histories.check(SOUND, acceptance).count(BenchmarkVerdict.SAME)).isEqualTo(1);
  }

  @Provide
  Arbitrary<List<Double>> scores() {
    return Arbitraries.of(1.0, 1.0, 1.01, 2.0, 0.0, 1e-300, 1e300, Double.NaN)
        .list()
        .ofMinSize(1)
        .ofMaxSize(40);
  }

  @Property(seed = "1", tries = 300)
  void anySeriesGetsOneVerdictWithEveryUsableRun(@ForAll("scores") List<Double> scores) {
    Trend trend = Histories.trend(scores.stream().mapToDouble(Double::doubleValue).toArray());
    assertThat(trend.points())
        .extracting(Trend.RunScore::score)
        .containsAll(scores.stream().filter(score -> score > 0).toList())
        .allMatch(score -> score > 0);
  }

  private static void assertClear(IllegalArgumentException refusal) {
    assertThat(refusal).hasMessageStartingWith("input");
  }
}
