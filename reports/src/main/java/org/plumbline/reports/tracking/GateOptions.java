package org.plumbline.reports.tracking;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.plumbline.benchmarks.tracking.compare.CompareOptions;
import org.plumbline.benchmarks.tracking.results.ResultSet;
import org.plumbline.reports.cli.JunitOption;
import org.plumbline.reports.document.TestCase;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of a command whose exit status is a gate, as a picocli mixin. */
public final class GateOptions {
  @Mixin private ChangeOptions changes;

  @Option(names = "--strict", description = "Exit with 3 if any benchmark is undecided.")
  private boolean strict;

  @Mixin private JunitOption junit;

  /** Writes the file of {@code --junit}, if one was asked for, and returns the status. */
  public int finish(int status, String headline, List<TestCase> cases) throws IOException {
    junit.write(status, headline, cases);
    return status;
  }

  /** Refuses a {@code --metric} that none of the results has, which would go ungated. */
  public void requireMetrics(ResultSet before, ResultSet after) {
    ChangeOptions.requireMetrics(
        options(), Stream.concat(before.results().stream(), after.results().stream()));
  }

  /** Tells whether any undecided row gives status 3. */
  public boolean strict() {
    return strict;
  }

  /** Returns what counts as a change. */
  public CompareOptions options() {
    return changes.options();
  }
}
