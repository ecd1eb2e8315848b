package org.plumbline.reports.tracking;

import org.plumbline.benchmarks.tracking.compare.CompareOptions;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of a command whose exit status is a gate, as a picocli mixin. */
public final class GateOptions {
  @Mixin private ChangeOptions changes;

  @Option(names = "--strict", description = "Exit with 3 if any benchmark is undecided.")
  private boolean strict;

  /** Tells whether any undecided row gives status 3. */
  public boolean strict() {
    return strict;
  }

  /** Returns what counts as a change. */
  public CompareOptions options() {
    return changes.options();
  }
}
