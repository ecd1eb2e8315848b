package org.plumbline.reports.check;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.plumbline.reports.Checkout;
import org.plumbline.reports.cli.CommandRun;
import org.plumbline.reports.cli.ExitStatus;

@EnabledIf("hasPython")
class CheckCommandTest {
  private static final Path EXAMPLES = Checkout.root().resolve("examples/check");
  private static final Path ROSENBROCK = EXAMPLES.resolve("rosenbrock.py");

  @TempDir Path folder;

  static boolean hasPython() {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .anyMatch(bin -> Files.isExecutable(Path.of(bin, "python3")));
  }

  @Test
  void thePythonExampleIsCorrect() throws IOException {
    Path file = folder.resolve("check.json");
    CommandRun run = check("--at", "-1.2,1", "--json", file, "--", "python3", ROSENBROCK);
    assertThat(run.assertStatus(ExitStatus.OK).out())
        .startsWith("The gradient is correct in all 2");
    JsonNode json = CommandRun.json(file);
    assertThat(json.get("verdict").asText()).isEqualTo("correct");
    assertThat(json.get("resolution").asDouble()).isBetween(1e-12, 1e-10);
    JsonNode entry = json.get("entries").get(1);
    assertThat(entry.get("index").asInt()).isEqualTo(1);
    assertThat(entry.get("verdict").asText()).isEqualTo("correct");
    // 200 (y - x²)
    for (String key : new String[] {"claimed", "estimate"}) {
      assertThat(entry.get(key).asDouble())
          .isCloseTo(-88, within(entry.get("errorBound").asDouble()));
    }
  }

  @Test
  void itsFaultIsNamedAndPlotted() throws IOException {
    Path page = folder.resolve("check.html");
    Path figures = folder.resolve("figures");
    CommandRun run =
        check(
            "--at",
            "-1.2,1",
            "--html",
            page,
            "--figures",
            figures,
            "--",
            "python3",
            ROSENBROCK,
            "--fault",
            "<b>");
    assertThat(run.assertStatus(ExitStatus.FAULT).out())
        .contains("Entry 1: a constant factor", "0.5");
    assertThat(Files.readString(page)).contains("Taylor remainder", "&lt;b&gt;");
    assertThat(figures).isDirectoryContaining("glob:**taylor-remainder.csv");
  }

  @Test
  void theJavaExampleIsCorrectAtAPointFromAFile() {
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    CommandRun run =
        check(
            "--at-file",
            EXAMPLES.resolve("point.txt"),
            "--",
            java,
            "-XX:TieredStopAtLevel=1",
            EXAMPLES.resolve("LogSumExp.java"));
    assertThat(run.assertStatus(ExitStatus.OK).out()).contains("correct in all 4");
  }

  @Test
  void manyEntriesGoByDirections() throws IOException {
    Path file = folder.resolve("check.json");
    CommandRun run =
        check("--at", "1,2,3", "--entries", 2, "--json", file, "--", "python3", ROSENBROCK);
    assertThat(run.assertStatus(ExitStatus.OK).out()).contains("Random directions");
    assertThat(CommandRun.json(file).get("directions")).isNotEmpty();
  }

  @Test
  void aNullValueMarksTheDomain() {
    String log = "{'value': math.log(x), 'gradient': [1 / x]} if x > 0 else {'value': None}";
    python(log, "--at", "1e-5").assertStatus(ExitStatus.OK);
    python(log, "--at", "-1").assertRefused("the value at the point is null");
  }

  @Test
  void aValidKinkIsNamedAndPasses() {
    CommandRun run = python("{'value': max(0, x), 'gradient': [int(x > 0)]}", "--at", "0");
    assertThat(run.assertStatus(ExitStatus.OK).out()).contains("kink", "0 to 1");
  }

  @Test
  void aRoundedGradientPassesWithTheToleranceThatIsSuggested() {
    String rounded = "{'value': math.exp(x), 'gradient': [round(math.exp(x), 6)]}";
    assertThat(python(rounded, "--at", "1").assertStatus(ExitStatus.FAULT).out())
        .containsPattern("6.3e-0?8")
        .contains("--tolerance 1e-6");
    python(rounded, "--at", "1", "--tolerance", "1e-6").assertStatus(ExitStatus.OK);
  }

  @Test
  void optionsAfterTheProgramAreItsOwn() throws IOException {
    Path config = Files.writeString(folder.resolve("config.json"), "mine");
    check("--at", "1,2", "python3", ROSENBROCK, "--json", config, "--help", "--fault")
        .assertStatus(ExitStatus.FAULT);
    assertThat(config).hasContent("mine");
  }

  @Test
  void aPointSavedByPowerShellIsRead() throws IOException {
    Path file = Files.writeString(folder.resolve("point.txt"), "-1.2\r\n1\r\n", UTF_16);
    check("--at-file", file, "python3", ROSENBROCK).assertStatus(ExitStatus.OK);
  }

  @Test
  void everyDerivativeInAReplyIsCheckedAndTheWorstComesFirst() throws IOException {
    String reply =
        "{'value': x**3, 'gradient': [3 * x * x], 'hessian': [[3 * x]],"
            + " 'values': [x * x, x], 'jacobian': [[2 * x], [1]]}";
    Path file = folder.resolve("check.json");
    Path junit = folder.resolve("junit.xml");
    CommandRun run = python(reply, "--at", "2", "--json", file, "--junit", junit);
    assertThat(run.assertStatus(ExitStatus.FAULT).out())
        .startsWith("The Hessian is wrong")
        .contains("The gradient is correct", "The Jacobian is correct");
    JsonNode json = CommandRun.json(file);
    assertThat(json.get("verdict").asText()).isEqualTo("wrong");
    assertThat(json.get("entries").findValuesAsText("derivative"))
        .containsExactly("Hessian", "gradient", "Jacobian", "Jacobian");
    assertThat(json.at("/entries/3/row").asInt()).isEqualTo(1);
    assertThat(junit).content().contains("tests=\"4\"", "failures=\"2\"");
  }

  @Test
  void productsAreCheckedUnderTheProgramsNames() {
    String offer = "'protocol': {'want': ['vjp'], 'inputs': [{'name': 'gain'}]}";
    String reply =
        "{'values': [x * x, x], 'vjp': [%d * x * (u := json.loads(line).get('vector', [0, 0]))[0]"
            + " + u[1]], %s}";
    python(String.format(Locale.ROOT, reply, 2, offer), "--at", "3").assertStatus(ExitStatus.OK);
    assertThat(
            python(String.format(Locale.ROOT, reply, 1, offer), "--at", "3")
                .assertStatus(ExitStatus.FAULT)
                .out())
        .contains("gain");
  }

  @Test
  void hessianProductsAreChecked() throws IOException {
    String script =
        """
        import json, sys
        for line in sys.stdin:
            request = json.loads(line)
            (x, y), (u, v) = request["x"], request.get("vector", [0, 0])
            reply = {"value": x * x * y, "gradient": [2 * x * y, x * x]}
            if request.get("want") == "hvp":
                reply = {"hvp": [int(sys.argv[1]) * y * u + 2 * x * v, 2 * x * u]}
            print(json.dumps({**reply, "protocol": {"want": ["hvp"]}}), flush=True)
        """;
    assertThat(check("--at", "3,5", "python3", "-c", script, 2).assertStatus(ExitStatus.OK).out())
        .contains("The Hessian is correct in all 4");
    Path file = folder.resolve("check.json");
    CommandRun run = check("--at", "3,5", "--json", file, "python3", "-c", script, 1);
    assertThat(run.assertStatus(ExitStatus.FAULT).out())
        .startsWith("The Hessian is wrong in 1 of 4");
    assertThat(CommandRun.json(file).get("entries"))
        .filteredOn(entry -> entry.get("verdict").asText().equals("wrong"))
        .map(entry -> entry.get("row") + "," + entry.get("column") + ": " + entry.get("claimed"))
        .containsExactly("0,0: 5.0");
  }

  @Test
  void keysThatGoUncheckedAreListed() {
    String reply = "{'value': x, 'gradient': [1], 'Hessian': [[9]], 'hvp': [9], 'values': [x]}";
    assertThat(python(reply, "--at", "1").out()).contains("reply: Hessian, hvp, values.");
    assertThat(python("{'value': x, 'gradient': [1]}", "--at", "1").out())
        .doesNotContain("Not checked");
  }

  @Test
  void theBudgetEndsACheckUndecided() throws IOException {
    Path file = folder.resolve("check.json");
    check("--at", "1,2,3,4,5,6,7,8,9", "--budget", 30, "--json", file, "python3", ROSENBROCK)
        .assertStatus(ExitStatus.UNDECIDED);
    assertThat(CommandRun.json(file).get("calls").asInt()).isBetween(1, 30);
  }

  @Test
  void absoluteDecidesASlopeThatRoundingHides() {
    String hidden = "{'value': 1e12 + 1e-6 * x, 'gradient': [1e-6]}";
    assertThat(python(hidden, "--at", "1").assertStatus(ExitStatus.UNDECIDED).out())
        .contains("--absolute");
    python(hidden, "--at", "1", "--absolute", "1").assertStatus(ExitStatus.OK);
  }

  @Test
  void pointOnlyLeavesThePointsNearbyOut() {
    String constant = "{'value': x * x, 'gradient': [2]}";
    python(constant, "--at", "1").assertStatus(ExitStatus.FAULT);
    python(constant, "--at", "1", "--point-only").assertStatus(ExitStatus.OK);
  }

  @Test
  void badUsageIsRefused() {
    check("--", "true").assertRefused("--at");
    check("--at", "1", "--at-file", "p", "--", "true").assertRefused("one of --at and --at-file");
    check("--at", "1").assertRefused("PROGRAM");
    check("--at", "1,x", "--", "true").assertRefused("--at", "'x'");
    check("--at-file", folder.resolve("none"), "--", "true").assertRefused("none", "no such file");
    check("--at", "1", "--tolerance", "-1", "--", "true").assertRefused("--tolerance");
    check("--at", "1", "--absolute", "NaN", "true").assertRefused("--absolute");
    check("--at", "1", "--budget", "0", "true").assertRefused("--budget");
    check("--at", "1", "--timeout", "0", "--", "true").assertRefused("--timeout");
    check("--at", "1", "--", folder.resolve("none")).assertRefused("cannot start");
  }

  /** Checks a program that prints this expression of the one coordinate x. */
  private static CommandRun python(String reply, Object... options) {
    String script =
        "import json, math, sys\nfor line in sys.stdin:\n  x = json.loads(line)['x'][0]\n"
            + ("  print(json.dumps(" + reply + "), flush=True)");
    return check(
        Stream.concat(Stream.of(options), Stream.of("--", "python3", "-c", script)).toArray());
  }

  private static CommandRun check(Object... args) {
    return CommandRun.of(new CheckCommand(), args);
  }
}
