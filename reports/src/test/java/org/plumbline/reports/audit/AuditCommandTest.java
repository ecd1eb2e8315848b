package org.plumbline.reports.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.plumbline.reports.audit.Examples.audit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.reports.cli.CommandRun;
import org.plumbline.reports.cli.ExitStatus;
import org.plumbline.reports.document.Document;
import org.plumbline.reports.document.Tone;
import org.plumbline.reports.render.TextRenderer;
import org.plumbline.verification.Verdict;
import org.plumbline.verification.audit.AuditReport;
import org.plumbline.verification.audit.CheckResult;
import org.plumbline.verification.audit.FaultResult;
import org.plumbline.verification.audit.checks.Check;
import org.plumbline.verification.audit.checks.Checks;
import org.plumbline.verification.audit.faults.Fault;

/** The audit of core by its own checks, and the options. */
class AuditCommandTest {
  @TempDir Path folder;

  @Test
  void aRowShowsItsFormulaOracleToleranceAndSeed() {
    Path json = folder.resolve("audit.json");
    CommandRun run = audit("--only", "dense/gradient", "--json", json).assertStatus(ExitStatus.OK);
    JsonNode row = Examples.json(json).at("/checks/0");
    assertThat(Examples.json(json).get("kernel").asText()).isEqualTo("vector");
    assertThat(Examples.checks(json, "correct")).containsExactly("dense/gradient");
    assertThat(row.get("error").asDouble()).isPositive().isLessThan(1e-11);
    assertThat(run.out())
        .startsWith("1 of 1 check passed on the vector kernel.")
        .contains("∇E = back(e)", "hyper-dual", "1.0e-11", row.get("seed").asText());
  }

  @Test
  void thePrintedCommandReplaysTheRow() {
    String first = audit("--only", "planted/p-without-one").assertStatus(ExitStatus.OK).out();
    String command =
        first.lines().filter(line -> line.contains("--replay")).findFirst().orElseThrow();
    Object[] args = Arrays.stream(command.strip().split(" ")).skip(2).toArray();
    assertThat(first).containsPattern("p-without-one +caught +dense/regularizer +\\d\\.\\de\\d+");
    assertThat(audit(args).out()).isEqualTo(first);
  }

  @Test
  void junitListsEachCheckAndFault() {
    Path xml = folder.resolve("audit.xml");
    audit("--only", "activation", "--junit", xml).assertStatus(ExitStatus.OK);
    assertThat(xml).content().contains("name=\"activation/tanh\"").doesNotContain("<failure");
    audit("--only", "planted/p-without-one", "--junit", xml).assertStatus(ExitStatus.OK);
    assertThat(xml).content().contains("name=\"planted/p-without-one\"");
  }

  @Test
  void junitFailsTheWrongValue() throws IOException {
    ObjectNode changed = Examples.smallCase();
    changed.withObject("/expected").put("error", 7);
    Path cases = Files.writeString(folder.resolve("cases.json"), Examples.file(changed));
    Path xml = folder.resolve("cases.xml");
    audit("--cases", cases, "--junit", xml).assertStatus(ExitStatus.FAULT);
    assertThat(xml).content().containsPattern("p5/error\"[^>]*>\\s*<failure");
  }

  /** Every row at its widest: undecided, with the longest numbers. */
  @Test
  void theTablesFit120Columns() {
    Function<Check<?>, CheckResult> row =
        c ->
            new CheckResult(
                c.name(),
                Verdict.INCONCLUSIVE,
                c.formula(),
                c.oracle(),
                1.1e-16,
                1e-11,
                16_777_215,
                "",
                0);
    AuditReport report =
        new AuditReport(
            KernelKind.VECTOR,
            1,
            Checks.on(KernelKind.VECTOR).stream().map(row).toList(),
            Fault.planted().stream()
                .map(
                    f ->
                        new FaultResult(
                            f.label(), f.description(), row.apply(Checks.facing(f, f.check()))))
                .toList());
    Document document =
        Document.of(
            "Audit", Tone.GOOD, "", AuditSections.checks(report), AuditSections.faults(report));
    assertThat(TextRenderer.render(document).lines()).allMatch(line -> line.length() <= 120);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --kernal scalar             | --kernal
          --kernel gpu                | gpu
          --only dense/gradiant       | dense/gradiant
          --replay 7                  | --replay needs --only
          --float32                   | --float32 needs a PROGRAM
          --threads 0                 | --threads
          cases.json                  | cases.json
          --cases no-such.json        | no-such.json: no such file
          --cases x --only dense      | --only does not apply to --cases
          --kernel scalar -- port     | --kernel does not apply
          --timeout -1 -- port        | -1
          --timeout NaN -- port       | NaN
          -- ./no-such-program        | no-such-program
          """)
  void badUsageIsNamed(String args, String message) {
    audit((Object[]) args.split(" ")).assertRefused(message);
  }
}
