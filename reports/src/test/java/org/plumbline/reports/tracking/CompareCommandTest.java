package org.plumbline.reports.tracking;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.plumbline.reports.tracking.ResultFiles.result;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.plumbline.reports.cli.CommandRun;
import org.plumbline.reports.cli.ExitStatus;

class CompareCommandTest {
  @TempDir Path folder;
  private Path old;

  @BeforeEach
  void writeOld() throws IOException {
    old =
        ResultFiles.write(
            folder.resolve("old.json"), result("p.A.a", 100, 5), result("p.A.b", 100, 5));
  }

  @Test
  void aRegressionFailsWithItsRatioAndEveryFork() throws IOException {
    Path json = folder.resolve("out.json");
    Path figures = folder.resolve("figures");
    CommandRun run =
        compare(
                now(result("p.A.a", 100, 5), result("p.A.b", 120, 5)),
                "--json",
                json,
                "--figures",
                figures)
            .assertStatus(ExitStatus.FAULT);
    assertThat(run.out())
        .startsWith("Failed: 1 regressed, 1 same. Worst: A.b (n=1) +20%.")
        .contains("+20% (+19% to +21%)");
    JsonNode row = CommandRun.json(json).path("benchmarks").get(0);
    assertThat(row.toString())
        .startsWith(
            "{\"name\":\"p.A.b\",\"params\":{\"n\":\"1\"},\"mode\":\"avgt\",\"threads\":1,\"metric\":\"primary\",\"verdict\":\"regressed\"");
    assertThat(row.path("slowdown").asDouble())
        .isCloseTo(1.2, within(1e-12))
        .isStrictlyBetween(row.path("low").asDouble(), row.path("high").asDouble());
    assertThat(figures.resolve("02-forks.csv")).content().contains("1.1904", "1.2096");
  }

  @Test
  void theHeadlineGivesNoRatioForAllocationFromNone() throws IOException {
    String lines =
        "BenchmarkA 1000 100.0 ns/op BYTES B/op\nBenchmarkA 1000 100.1 ns/op BYTES B/op\n";
    old = Files.writeString(folder.resolve("old.txt"), lines.replace("BYTES", "0"));
    assertThat(
            compare(Files.writeString(folder.resolve("new.txt"), lines.replace("BYTES", "8")))
                .out())
        .contains("Worst: BenchmarkA allocation from none.");
  }

  @Test
  void oneForkGetsRatiosAdviceAndAPlainGate() throws IOException {
    Path now = now(result("p.A.a", 100, 1), result("p.A.b", 120, 1));
    assertThat(compare(now).assertStatus(ExitStatus.UNDECIDED).out())
        .startsWith("No verdict")
        .contains("2 inconclusive", "+20%", "-f 5", "--fail-above");
    compare(now, "--fail-above", "10").assertStatus(ExitStatus.FAULT);
    compare(now, "--fail-above", "25%").assertStatus(ExitStatus.OK);
    compare(now, "--fail-above", "ten").assertRefused("--fail-above must be a percentage");
  }

  @Test
  void textGetsRatiosAndAdvice() throws IOException {
    Path now =
        Files.writeString(
            folder.resolve("new.txt"),
            "Benchmark (n) Mode Score Units\nA.a 1 avgt 0,150 us/op\nA.b 1 avgt 0,100 us/op\n");
    assertThat(compare(now).assertStatus(ExitStatus.UNDECIDED).out()).contains("+50%", "-rf json");
  }

  @Test
  void strictFailsOnWhatIsUndecided() throws IOException {
    Path now = now(result("p.A.a", 100, 5), result("p.A.b", 100, 1));
    assertThat(compare(now).assertStatus(ExitStatus.OK).out())
        .startsWith("No regression found: 1 inconclusive, 1 same");
    compare(now, "--strict").assertStatus(ExitStatus.UNDECIDED);
  }

  @Test
  void aVanishedBenchmarkFailsUnlessIgnoredOrRenamed() throws IOException {
    Path now = now(result("p.A.a", 100, 5), result("p.A.c", 100, 5).replace("\"17\"", "\"21\""));
    assertThat(compare(now).assertStatus(ExitStatus.FAULT).out()).contains("1 missing, 1 added");
    compare(now, "--ignore", "A.b").assertStatus(ExitStatus.OK);
    assertThat(compare(now, "--rename", "A.b=A.c").assertStatus(ExitStatus.OK).err())
        .contains("The JDK differs");
  }

  @Test
  void badInputIsRefused() throws IOException {
    compare(now(result("q.B.z", 1, 5))).assertRefused("nothing in common");
    compare(now()).assertRefused("holds no results");
    compare(Files.writeString(folder.resolve("cut.json"), Files.readString(old).substring(0, 150)))
        .assertRefused("cut.json, line 2", "truncated");
    compare(folder.resolve("absent.json")).assertRefused("absent.json", "no such file");
    compare(old, "--ignore", "(").assertRefused("not a regular expression");
    compare(old, "--json", old).assertRefused("old.json");
  }

  @Test
  void namesAndParametersStayText() throws IOException {
    old =
        now(result("<script>x</script>|*b*", 100, 5).replace("\"1\"", "\"<img src=x>\\n[l](u)\""));
    Path html = folder.resolve("out.html");
    Path markdown = folder.resolve("out.md");
    compare(old, "--html", html, "--markdown", markdown).assertStatus(ExitStatus.OK);
    assertThat(html).content(UTF_8).contains("&lt;script&gt;").doesNotContain("<script", "<img");
    assertThat(markdown)
        .content(UTF_8)
        .contains("&lt;script&gt;x&lt;/script&gt;\\|\\*b\\*")
        .doesNotContain("<script", "<img", "[l](u)");
  }

  @Test
  void aFilesTextCannotSteerTheTerminal() throws IOException {
    String steering = "\"\\u001b[2J\\nforged\"";
    String result = result("p.A.a", 100, 5);
    String warning = compare(now(result.replace("\"17\"", steering))).err();
    assertThat(warning).contains("The JDK differs").doesNotContain("\033").hasLineCount(1);
    String refusal = compare(now(result.replace("\"avgt\"", steering))).err();
    assertThat(refusal).contains("the mode").doesNotContain("\033").hasLineCount(1);
  }

  private Path now(String... results) throws IOException {
    return ResultFiles.write(folder.resolve("new.json"), results);
  }

  private CommandRun compare(Object... rest) {
    return CommandRun.of(
        new CompareCommand(), Stream.concat(Stream.of(old), Arrays.stream(rest)).toArray());
  }
}
