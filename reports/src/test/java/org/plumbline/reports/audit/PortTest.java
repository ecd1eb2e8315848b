package org.plumbline.reports.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.plumbline.reports.audit.Examples.audit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plumbline.reports.cli.CommandRun;
import org.plumbline.reports.cli.ExitStatus;

/** {@code audit -- PROGRAM}, on the example port and on edited copies of it. */
@EnabledIf("hasPython")
class PortTest {
  private static final String REPLY = "print(json.dumps(answer(json.loads(line))), flush=True)";
  private static final String DOT = "return sum(p * q for p, q in zip(a, b, strict=True))";

  @TempDir Path folder;

  static boolean hasPython() throws InterruptedException {
    try {
      return new ProcessBuilder("python3", "-c", "").start().waitFor() == 0;
    } catch (IOException missing) {
      return false;
    }
  }

  @Test
  void theExampleIsRight() {
    CommandRun run = audit("--json", json(), "--", "python3", Examples.PORT);
    assertThat(run.assertStatus(ExitStatus.OK).out())
        .containsPattern("hessianDiagonal[^:]*:\\s+not\\s+answered");
    assertThat(Examples.checks(json(), "correct"))
        .anyMatch(name -> name.endsWith("/S_j"))
        .anyMatch(name -> name.endsWith("/P_p"));
  }

  /** In the first, R and its gradient share the mistake, so a derivative check would pass them. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          P = 1 + dot                | P = dot              | p-without-one
          sum(c) * y[j]              | sum(c) / len(c) * y[j] | s-without-output-count
          y * (1 - y) * (1 - 2 * y)  | -2 * y * (1 - y * y) | bend-of-other-activation
          / (2 * len(w))             | / len(w)             | alpha-is-variance
          """)
  void aMistakeIsNamed(String right, String wrong, String fault) throws IOException {
    CommandRun run = edited(right, wrong).assertStatus(ExitStatus.FAULT);
    assertThat(run.out()).contains("match the planted fault " + fault);
    assertThat(matches()).containsExactly(fault);
  }

  @Test
  void anUnknownMistakeOrNotANumberIsWrongAndUnnamed() throws IOException {
    String right = "\"slope\": dot(e, da)";
    for (String factor : List.of(" * (1 + 1e-8)", " * math.nan")) {
      assertThat(edited(right, right + factor).assertStatus(ExitStatus.FAULT).out())
          .contains(": slope. Its answers match no planted fault.");
    }
  }

  @Test
  void singlePrecisionPassesOnlyWhenItIsDeclared() throws IOException {
    String rounded = "import array; return array.array('f', [sum(p * q for p, q in zip(a, b))])[0]";
    assertThat(edited(DOT, rounded).assertStatus(ExitStatus.FAULT).out())
        .contains("pass --float32");
    edited(DOT, rounded, "--float32").assertStatus(ExitStatus.OK);
  }

  @Test
  void singlePrecisionStillShowsATenthOfAPercent() throws IOException {
    edited("S = [2 *", "S = [2.002 *", "--float32").assertStatus(ExitStatus.FAULT);
    assertThat(matches()).containsExactly("s-slightly-off");
  }

  @Test
  void skippedCasesAreCounted() throws IOException {
    CommandRun some =
        edited("    return result", "    return result if case['output'] == 'linear' else {}");
    assertThat(some.assertStatus(ExitStatus.OK).out()).contains("It skipped 10 of 20 cases.");
    edited(REPLY, "print({}, flush=True)").assertStatus(ExitStatus.UNDECIDED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          if (case['activation'], case['output']) != ('tanh', 'linear'): result = {}  | 0 | error      | not answered
          if case['output'] == 'tanh': del result['gradient']                         | 0 | gradient   | not answered
          if next(COUNT) > 3: result = {}                                             | 3 | error      | answered in fewer than 5 cases
          if next(COUNT) > 0: del result['slope']                                     | 3 | slope      | answered in fewer than 5 cases
          result['gradiant'] = result.pop('gradient')                                 | 3 | 'gradiant' | not a key of the audit
          result = {'gradient': [9], 'expected': result}                              | 3 | 'gradient' | outside "expected"
          result = {'gradeint': [9], 'expected': result}                              | 3 | 'gradeint' | outside "expected"
          """)
  void whatWasNotJudgedIsListed(String line, int status, String key, String reason)
      throws IOException {
    Path xml = folder.resolve("result.xml");
    String threeKeys = "    result = {k: result[k] for k in ('error', 'gradient', 'slope')}\n";
    String ending = threeKeys + "    " + line + "\n    return result\nCOUNT = iter(range(99))";
    CommandRun run = edited("    return result", ending, "--junit", xml.toString());
    assertThat(run.assertStatus(status).out()).contains("Not checked", key);
    assertThat(Examples.json(json()).get("unchecked"))
        .filteredOn(left -> left.get("key").asText().equals(key))
        .extracting(left -> left.get("reason").asText(), left -> left.get("undecided").asBoolean())
        .containsExactly(tuple(reason, status == ExitStatus.UNDECIDED));
    assertThat(xml).content().contains("unchecked/", "<skipped");
  }

  @Test
  void aKeyGivenWhereItIsNotDefinedNeedsOtherCasesToJudgeIt() throws IOException {
    String surplus = "    result.setdefault('S_j', [9])\n";
    edited("    return result", surplus + "    return result").assertStatus(ExitStatus.OK);
    String only = "    if case['output'] == 'linear': del result['S_j']\n";
    edited("    return result", surplus + only + "    return result")
        .assertStatus(ExitStatus.UNDECIDED);
  }

  @Test
  void aCaseFileSuppliesTheCasesAndTheirValues() throws IOException {
    var changed = Examples.smallCase();
    changed.withObject("/expected").put("error", 7);
    Path cases = Files.writeString(folder.resolve("cases.json"), Examples.file(changed));
    audit("--cases", cases, "--json", json(), "--", "python3", Examples.PORT)
        .assertStatus(ExitStatus.FAULT);
    assertThat(Examples.checks(json(), "wrong")).containsExactly("1-3-1-tanh-linear-p5/error");
    assertThat(matches()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sys.exit(7)                                 | exited with status 7
          print("loading", flush=True)                | loading
          print(line, flush=True)                     | printed the case back
          print('{"error": [1, 2]}', flush=True)      | "error" must have length 1, but has length 2
          print('{"error": "low"}', flush=True)       | "error" must be a number, but is '"low"'
          print('{"loss": 1}', flush=True)            | no key that the audit knows, only 'loss'
          """)
  void aProgramThatBreaksTheProtocolIsRefused(String reply, String message) throws IOException {
    edited(REPLY, reply).assertRefused(message);
  }

  @Test
  void optionsAfterTheProgramsNameAreTheProgramsOwn() throws IOException {
    Path config = Files.writeString(folder.resolve("config.json"), "mine");
    audit("python3", Examples.PORT, "--json", config).assertStatus(ExitStatus.OK);
    assertThat(config).hasContent("mine");
  }

  @Test
  void aProgramThatHangsIsEnded() throws IOException {
    edited(REPLY, "import time; time.sleep(60)", "--timeout", "0.3")
        .assertRefused("no reply within 0.3 s");
    assertThat(ProcessHandle.current().descendants())
        .noneMatch(child -> child.info().commandLine().orElse("").contains(folder.toString()));
  }

  private CommandRun edited(String text, String replacement, String... options) throws IOException {
    String source = Files.readString(Examples.PORT);
    assertThat(source).containsOnlyOnce(text);
    Path port = Files.writeString(folder.resolve("port.py"), source.replace(text, replacement));
    return audit(
        Stream.concat(Stream.of(options), Stream.of("--json", json(), "--", "python3", port))
            .toArray());
  }

  private List<String> matches() {
    return Examples.json(json()).get("matches").findValuesAsText("name");
  }

  private Path json() {
    return folder.resolve("result.json");
  }
}
