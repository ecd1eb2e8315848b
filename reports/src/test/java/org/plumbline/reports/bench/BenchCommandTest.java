package org.plumbline.reports.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;
import org.plumbline.benchmarks.tracking.results.JmhResults;
import org.plumbline.reports.cli.CommandRun;

class BenchCommandTest {
  private static CommandRun bench(Object... args) {
    return CommandRun.of(new BenchCommand(), args);
  }

  @Test
  void quickAloneSelectsTheSuitesBenchmarks() {
    assertThat(bench("--quick", "--list").assertStatus(0).out().lines())
        .hasSize(14)
        .contains("PatternCost.regularizedGradient {kernel=vector, shape=16-64-64-1x8192}");
  }

  @Test
  void parametersSelectTheBenchmarksThatHaveThem() {
    String out =
        bench("--list", "-p", "shape=3-4-2x5,1-1-1x1", "-p", "kernel=scalar", "Cost.*forward|Peer")
            .out();
    assertThat(out.lines())
        .containsExactly(
            "PatternCost.forward {kernel=scalar, shape=3-4-2x5}",
            "PatternCost.forward {kernel=scalar, shape=1-1-1x1}");
  }

  @Test
  void badSelectionsNameTheValue() {
    bench("Nothing").assertRefused("'Nothing'");
    bench("(").assertRefused("'('", "regular expression");
    bench("-p", "shape=6-20-1").assertRefused("'6-20-1'", "6-20-1x1024");
    bench("-p", "shape=0-1-1x1").assertRefused("'0-1-1x1'");
    bench("-p", "colour=red").assertRefused("colour", "shape");
    bench("-p", "shape").assertRefused("'shape'", "NAME=VALUE");
    bench("--forks", "0").assertRefused("forks", "0");
  }

  @Test
  void failureInAForkGivesItsReason() {
    bench("--quick", "-p", "shape=1-1-1x1", "-p", "kernel=fast", "forward").assertRefused("'fast'");
  }

  /** At 100 ms a call, JMH's own allocation comes to some 3,000 bytes a call. */
  @ParameterizedTest
  @CsvSource({"8, true, 0", "3000, true, 3", "90000, true, 1", "90000, false, 0"})
  void onlyMoreThanJmhAllocatesIsAFault(int bytes, boolean failOnAllocation, int status) {
    String json =
        """
        [{"benchmark": "A.slow", "mode": "avgt",
          "primaryMetric": {"score": 100, "scoreUnit": "ms/op"},
          "secondaryMetrics": {"gc.alloc.rate.norm": {"score": BYTES, "scoreUnit": "B/op"}}}]
        """;
    CostReport report = new CostReport(json.replace("BYTES", Integer.toString(bytes)));
    assertThat(Outcome.of(report, failOnAllocation).status()).isEqualTo(status);
  }

  @Test
  void writesJmhsOwnFormatAndKeepsItWhenALaterBenchmarkFails(@TempDir Path folder)
      throws Exception {
    Path json = folder.resolve("run.json");
    CommandRun run =
        bench(
            "--quick",
            "-f",
            1,
            "-p",
            "shape=2-7-1x12",
            "-p",
            "kernel=scalar,fast",
            "forward",
            "--json",
            json);
    run.assertRefused("'fast'");
    assertThat(run.out()).contains("PatternCost.forward", "ns a pattern");
    BenchmarkResult result = JmhResults.read(json).results().get(0);
    assertThat(result.id().params()).containsEntry("shape", "2-7-1x12");
    assertThat(result.primary().forks()).hasSize(1);
    assertThat(result.allocation()).isNotNull();
  }
}
