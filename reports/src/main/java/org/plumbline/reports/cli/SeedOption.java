package org.plumbline.reports.cli;

import picocli.CommandLine.Option;

/** The {@code --seed} option, as a picocli mixin. */
public final class SeedOption {
  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Seed of every random draw (default: 1).")
  private long seed = 1;

  /** Returns the seed. */
  public long value() {
    return seed;
  }
}
