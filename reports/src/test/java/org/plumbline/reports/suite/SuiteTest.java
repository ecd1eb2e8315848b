package org.plumbline.reports.suite;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.plumbline.benchmarks.cost.Configuration;
import org.plumbline.benchmarks.tracking.compare.CompareOptions;
import org.plumbline.benchmarks.tracking.results.JmhResults;
import org.plumbline.benchmarks.tracking.results.ResultSet;
import org.plumbline.core.Progress;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.reports.bench.CostReport;
import org.plumbline.reports.cli.CommandRun;
import org.plumbline.reports.document.Document;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Tone;
import org.plumbline.reports.race.RaceReport;
import org.plumbline.reports.tracking.ComparisonReport;
import org.plumbline.verification.Verdict;
import org.plumbline.verification.audit.AuditReport;
import org.plumbline.verification.audit.CheckResult;
import org.plumbline.verification.audit.NoiseSweep;

/** The whole command takes minutes, so CI runs it and these tests take its parts. */
class SuiteTest {
  private static RaceReport race;
  private static NoiseSweep sweep;

  @TempDir Path folder;

  @BeforeAll
  static void runTheQuickParts() {
    race = RaceReport.shortRace(1, Progress.NONE);
    sweep = NoiseSweep.of(KernelKind.SCALAR, 1);
  }

  private static String entry(String shape, double nanoseconds) {
    List<String> forks =
        Stream.of(1.0, 1.001, 0.999).map(jitter -> "[" + nanoseconds * jitter + "]").toList();
    return String.format(
        Locale.ROOT,
        """
        {"benchmark": "org.plumbline.benchmarks.jmh.PatternCost.regularizedGradient",
         "mode": "avgt", "threads": 1, "params": {"kernel": "vector", "shape": "%s"},
         "primaryMetric": {"score": %s, "scoreUnit": "ns/op", "rawData": %s}}\
        """,
        shape,
        nanoseconds,
        forks);
  }

  private static String results(double nanoseconds) {
    return "[" + entry("6-20-1x1024", nanoseconds) + "]";
  }

  private static SuiteReport report(Verdict verdict, double before, double after) {
    CheckResult check = new CheckResult("c", verdict, "f", "o", 1, 2, 1, "w", 1);
    return new SuiteReport(
        new AuditReport(KernelKind.SCALAR, 1, List.of(check), List.of()),
        sweep,
        new CostReport(results(after)),
        race,
        ComparisonReport.of(
            ResultSet.of("old", JmhResults.parse("old", results(before))),
            ResultSet.of("new", JmhResults.parse("new", results(after))),
            CompareOptions.DEFAULT));
  }

  @Test
  void aSoundRunPassesWithItsVerdictsFirst() {
    SuiteReport report = report(Verdict.CORRECT, 40_960, 40_960);
    Document document = report.document();
    assertThat(report.exitStatus()).isZero();
    assertThat(document.tone()).isEqualTo(Tone.GOOD);
    assertThat(document.sections().get(0).blocks().toString())
        .contains("Audit: 1 of 1", "takes 40.0", "Race: ", "Against the baseline");
    assertThat(report.json()).containsKeys("audit", "race", "comparison");
  }

  @Test
  void aFailedCheckFailsTheSuiteAndIsShownNext() {
    SuiteReport report = report(Verdict.WRONG, 40_960, 40_960);
    Section second = report.document().sections().get(1);
    assertThat(report.exitStatus()).isOne();
    assertThat(second.title()).isEqualTo("Checks");
    assertThat(second.detail()).isFalse();
  }

  @Test
  void aRegressionFailsTheSuite() {
    SuiteReport report = report(Verdict.CORRECT, 40_960, 60_000);
    assertThat(report.exitStatus()).isOne();
    assertThat(report.document().verdict()).contains("regressed");
    assertThat(report.document().tone()).isEqualTo(Tone.BAD);
  }

  @Test
  void anUndecidedComparisonLeavesTheSuiteUndecided() {
    SuiteReport report = report(Verdict.CORRECT, 40_960, 0.1);
    assertThat(report.exitStatus()).isEqualTo(3);
    assertThat(report.document().verdict()).contains("No verdict", "looks eliminated");
  }

  @Test
  void aBaselineKeepsOnlyWhatTheSuiteRuns() throws IOException {
    Files.writeString(
        folder.resolve("benchmarks.json"),
        "[" + entry("6-20-1x1024", 1) + "," + entry("6-20-1x80", 1) + "]");
    ResultSet kept =
        Baseline.read(folder, folder.resolve("new/benchmarks.json"), Configuration.headlines());
    assertThat(kept.results())
        .extracting(result -> result.id().params())
        .containsExactly(Map.of("kernel", "vector", "shape", "6-20-1x1024"));
  }

  @Test
  void aBadBaselineIsRefusedBeforeTheWork() throws IOException {
    Path other = Files.writeString(folder.resolve("other.json"), "[" + entry("1-1-1x1", 1) + "]");
    Path own = Files.writeString(folder.resolve("benchmarks.json"), results(1));
    suite("--baseline", folder.resolve("absent.json")).assertRefused("absent.json");
    suite("--baseline", other).assertRefused("other.json", "none of the suite's benchmarks");
    suite("--baseline", own).assertRefused("overwrite", "--out");
    suite("--baseline", folder).assertRefused("overwrite", "--out");
  }

  @Test
  void noOutputMayReplaceTheBenchmarksResults() {
    suite("--json", folder.resolve("benchmarks.json")).assertRefused("benchmarks.json", "another");
  }

  private CommandRun suite(String option, Path value) {
    return CommandRun.of(new SuiteCommand(), "--out", folder, option, value);
  }
}
