package org.plumbline.reports.bench;

import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option {@code --forks}, as a picocli mixin. */
public final class ForksOption {
  @Option(
      names = {"-f", "--forks"},
      paramLabel = "N",
      description = "Forks of each benchmark (default: 3). More give narrower intervals.")
  private @Nullable Integer forks;

  /** Returns the number, if one was given. */
  public OptionalInt value() {
    return forks == null ? OptionalInt.empty() : OptionalInt.of(forks);
  }
}
