package org.plumbline.reports.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.plumbline.reports.audit.Examples.audit;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.plumbline.reports.cli.CommandRun;
import org.plumbline.reports.cli.ExitStatus;
import org.plumbline.verification.audit.faults.PlainFormulas;
import org.plumbline.verification.audit.oracle.DenseReference;
import org.plumbline.verification.audit.port.Key;
import org.plumbline.verification.audit.port.KeyResult;
import org.plumbline.verification.audit.port.ReferenceCase;

/** {@code audit --cases}, against values from automatic differentiation. */
class ReferenceCasesTest {
  /** Fifteen of the network, and three for each of three penalties. */
  private static final int KEYS = 24;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"scalar", "vector"})
  void everyValueIsMetOnEachKernel(String kernel) {
    audit("--cases", Examples.CASES, "--kernel", kernel, "--json", json())
        .assertStatus(ExitStatus.OK);
    JsonNode result = Examples.json(json());
    assertThat(result.get("kernel").asText()).isEqualTo(kernel);
    assertThat(Examples.checks(json(), "correct")).hasSize(12 * KEYS);
    assertThat(result.findValues("tolerance")).allMatch(each -> each.asDouble() == 1e-11);
  }

  @ParameterizedTest
  @ValueSource(strings = {"scalar", "vector"})
  void soIsEveryValueOfDeepReluAndSoftmaxNetworks(String kernel) {
    audit("--cases", Examples.LAYERED, "--kernel", kernel, "--json", json())
        .assertStatus(ExitStatus.OK);
    assertThat(Examples.checks(json(), "correct")).hasSize(9 * 12);
  }

  /** So the audit's oracles are held to a program that shares not even a language with them. */
  @Test
  void theReferenceMeetsTheSameValues() throws IOException {
    for (Path file : List.of(Examples.CASES, Examples.LAYERED)) {
      List<ReferenceCase> cheap =
          CaseFile.read(file).cases().stream()
              .filter(
                  each ->
                      Math.pow(each.subject().weights().length, 3) * each.subject().x().length
                          < 3e7)
              .toList();
      assertThat(cheap).hasSizeGreaterThan(2);
      assertThat(cheap)
          .flatMap(each -> each.audit(DenseReference.FORMULAS))
          .isNotEmpty()
          .noneMatch(KeyResult::wrong);
      assertThat(cheap)
          .flatMap(each -> each.audit(PlainFormulas.RIGHT))
          .noneMatch(KeyResult::wrong);
    }
  }

  @Test
  void zIsNeededOnlyByTheKeysThatUseIt() throws IOException {
    run(Examples.file(Examples.smallCase().without("z"))).assertRefused("\"z\" is missing");
  }

  @Test
  void eachKeyScaledByAHundredMillionthIsNamedAlone() throws IOException {
    int tried = 0;
    for (Key key : Key.ALL) {
      ObjectNode changed = Examples.smallCase();
      JsonPointer place = JsonPointer.compile("/expected/" + key.label().replace('.', '/'));
      // The absolute penalty's curvature is 0, which no factor changes.
      if (!changed.at(place).isMissingNode()
          && !key.label().equals("penalties.absolute.curvature")) {
        changed
            .withObject(place.head())
            .set(place.last().getMatchingProperty(), scaled(changed.at(place)));
        CommandRun run = run(Examples.file(changed)).assertStatus(ExitStatus.FAULT);
        assertThat(run.out().lines().findFirst().orElseThrow()).endsWith(": " + key.label() + ".");
        assertThat(Examples.checks(json(), "wrong"))
            .containsExactly("1-3-1-tanh-linear-p5/" + key.label());
        tried++;
      }
    }
    assertThat(tried).isEqualTo(KEYS - 1);
  }

  @Test
  void aReferenceOfZeroIsComparedAbsolutely() throws IOException {
    ObjectNode changed = Examples.smallCase();
    changed.withObject("/expected").put("slope", 0);
    run(Examples.file(changed)).assertStatus(ExitStatus.FAULT);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          weights    | [1, 2, 3]                     | "weights" must have length 10, but has length 3
          direction  | [0,0,0,0,0,0,0,NaN,0,0]       | "direction[7]" must be a finite number, but is 'NaN'
          z          | -0.5                          | "z" must be at least 0, but is -0.5
          z          | 1e999                         | "z" must be a finite number, but is 'Infinity'
          z          | "0,5"                         | "z" must be a finite number, but is '"0,5"'
          hidden     | 2.5                           | "hidden" must be a whole number above 0, but is '2.5'
          hidden     | [3, 0]                        | "hidden" must be a whole number above 0, but is '0'
          hidden     | 100000                        | 300,001 weights and 5 patterns
          activation | "gelu"                        | must be one of [tanh, logistic, relu], but is '"gelu"'
          x          | [[1], [2, 3]]                 | "x[1]" must have length 1, but has length 2
          targets    | [[0.5]]                       | "x" has 5 rows, but "targets" has 1
          expected   | {"outputs": [[1,2],[3,4,5]]}  | "outputs[0]" must have length 1, but has length 2
          expected   | {"gradient": [1]}             | "gradient" must have length 10, but has length 1
          expected   | {"outputs": [[1], [null]]}    | "outputs[1][0]" must be a finite number, but is 'null'
          """)
  void aBadValueIsNamedWithItsCase(String field, String value, String message) throws IOException {
    run(Examples.file(Examples.smallCase().putRawValue(field, new RawValue(value))))
        .assertRefused("cases.json, case 1 ('1-3-1-tanh-linear-p5')", message);
    assertThat(json()).doesNotExist();
  }

  @Test
  void brokenJsonIsNamedWithItsLine() throws IOException {
    run("{\"cases\": [\n{\"name\" 1}]}").assertRefused("cases.json, line 2", "not valid JSON");
    run("").assertRefused("cases.json", "\"cases\"");
  }

  @Test
  void aFileAsWindowsSavesItGivesTheSameResult() throws IOException {
    String clean = Examples.file(Examples.smallCase());
    String expected = run(clean).assertStatus(ExitStatus.OK).out();
    Path wide = Files.writeString(folder.resolve("wide.json"), clean, StandardCharsets.UTF_16);
    assertThat(audit("--cases", wide, "--kernel", "scalar").out()).isEqualTo(expected);
    assertThat(run("\uFEFF" + clean.replace(",", ",\r\n") + "\r\n").out()).isEqualTo(expected);
  }

  @Test
  void whatWasNotCheckedIsSaid() throws IOException {
    ObjectNode changed = Examples.smallCase().put("output", "tanh");
    changed.putObject("expected").put("gradiant", 1).putPOJO("S_j", Collections.nCopies(15, 0));
    CommandRun run = run(Examples.file(changed)).assertStatus(ExitStatus.UNDECIDED);
    assertThat(run.out() + run.err())
        .contains("no values to compare", "gradiant", "S_j is not defined for the network");
  }

  /** The file's first case is right, and so is all that can be compared of the second. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          /expected           | gradiant  | [999]          | 'gradiant'
          /expected/penalties | squared   | 5              | 'penalties.squared'
          ``                  | gradiant  | 999            | 'gradiant'
          ``                  | more      | [{"a": [9]}]   | 'more'
          ``                  | gradient  | [999]          | 'gradient'
          ``                  | expect    | {"error": 999} | 'expect'
          ``                  | expected  | {}             | expected
          """)
  void aValueThatIsNotComparedLeavesTheVerdictOpen(
      String place, String field, String value, String named) throws IOException {
    ObjectNode second = Examples.smallCase().put("name", "second").put("output", "tanh");
    second.putPOJO("targets", Collections.nCopies(5, List.of(0)));
    second.withObject("/expected").retain("penalties");
    ObjectNode root = JsonNodeFactory.instance.objectNode();
    second.withObject(JsonPointer.compile(place)).putRawValue(field, new RawValue(value));
    root.putArray("cases").add(Examples.smallCase()).add(second);
    Path file = Files.writeString(folder.resolve("cases.json"), root.toString());
    Path xml = folder.resolve("result.xml");
    CommandRun run = audit("--cases", file, "--json", json(), "--junit", xml);
    assertThat(run.assertStatus(ExitStatus.UNDECIDED).out().lines().findFirst().orElseThrow())
        .contains(named + " is ");
    assertThat(Examples.json(json()).get("verdict").asText()).isEqualTo("inconclusive");
    assertThat(Examples.json(json()).at("/unchecked/0/key").asText()).isEqualTo(named);
    assertThat(Examples.json(json()).at("/unchecked/0/cases/0")).isEqualTo(second.get("name"));
    assertThat(xml).content().contains("<failure").containsPattern("unchecked/[^>]*>\\s*<skipped");
  }

  @Test
  void numbersBesideTheCasesLeaveTheVerdictOpen() throws IOException {
    ObjectNode root = JsonNodeFactory.instance.objectNode();
    root.putArray("cases").add(Examples.smallCase());
    root.putArray("Cases").add(Examples.smallCase());
    Path file = Files.writeString(folder.resolve("cases.json"), root.toString());
    assertThat(audit("--cases", file).assertStatus(ExitStatus.UNDECIDED).out()).contains("'Cases'");
  }

  @Test
  void aKeyInBothOfItsSpellingsIsRefused() throws IOException {
    ObjectNode twice = Examples.smallCase();
    twice.withObject("/expected").put("penalties.squared.value", 999);
    assertThat(run(Examples.file(twice)).assertStatus(ExitStatus.BAD_INPUT).err())
        .contains("given twice");
  }

  @Test
  void aCaseMayHaveTextOfItsWritersOwn() throws IOException {
    run(Examples.file(Examples.smallCase().put("comment", "from JAX"))).assertStatus(ExitStatus.OK);
  }

  @Test
  void aFilePastTheLimitIsRefusedUnread() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> CaseFile.parse("big.json", " ".repeat(CaseFile.MOST_CHARACTERS + 1)))
        .withMessageContainingAll("big.json", "32 MB");
  }

  private CommandRun run(String text) throws IOException {
    Path file = Files.writeString(folder.resolve("cases.json"), text);
    return audit("--cases", file, "--kernel", "scalar", "--json", json());
  }

  private Path json() {
    return folder.resolve("result.json");
  }

  private static JsonNode scaled(JsonNode value) {
    if (value.isNumber()) {
      return DoubleNode.valueOf(value.doubleValue() * (1 + 1e-8));
    }
    List<JsonNode> entries = value.valueStream().map(ReferenceCasesTest::scaled).toList();
    return JsonNodeFactory.instance.arrayNode().addAll(entries);
  }
}
