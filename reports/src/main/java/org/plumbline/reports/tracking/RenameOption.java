package org.plumbline.reports.tracking;

import java.util.LinkedHashMap;
import java.util.Map;
import org.plumbline.benchmarks.tracking.compare.CompareOptions;
import picocli.CommandLine.Option;

/** The {@code --rename} option, as a picocli mixin. */
public final class RenameOption {
  @Option(
      names = "--rename",
      paramLabel = "OLD=NEW",
      description =
          "Replace this text in old names that have no match: a method, class or package.")
  private Map<String, String> renames = new LinkedHashMap<>();

  /** Returns the options with the renames. */
  public CompareOptions applyTo(CompareOptions options) {
    return options.withRenames(renames);
  }
}
