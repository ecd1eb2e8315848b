package org.plumbline.reports.tracking;

import org.plumbline.benchmarks.tracking.compare.CompareOptions;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of a command whose exit status is a gate, as a picocli mixin. */
final class GateOptions {
  @Mixin private ChangeOptions changes;

  @Option(names = "--strict", description = "Exit with 3 if any benchmark is undecided.")
  private boolean strict;

  boolean strict() {
    return strict;
  }

  CompareOptions options() {
    return changes.options();
  }
}
