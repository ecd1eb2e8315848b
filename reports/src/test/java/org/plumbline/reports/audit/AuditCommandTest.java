package org.plumbline.reports.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.plumbline.reports.audit.Examples.audit;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plumbline.reports.cli.CommandRun;
import org.plumbline.reports.cli.ExitStatus;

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
        .contains("∇E = back(e)", "EJML: Jᵀe", "1.0e-11", row.get("seed").asText());
  }

  @Test
  void thePrintedCommandReplaysTheRow() {
    String first = audit("--only", "planted/p-without-one").assertStatus(ExitStatus.OK).out();
    String command =
        first.lines().filter(line -> line.contains("--replay")).findFirst().orElseThrow();
    Object[] args = Arrays.stream(command.strip().split(" ")).skip(2).toArray();
    assertThat(first).containsPattern("p-without-one +caught .* dense/regularizer +\\d\\.\\de\\d+");
    assertThat(audit(args).out()).isEqualTo(first);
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
          --float32                   | --float32 needs -- PROGRAM
          --threads 0                 | --threads
          cases.json                  | put -- before a program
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
