package org.plumbline.reports.tracking;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.tracking.compare.CompareOptions;
import picocli.CommandLine.Option;

/** What counts as a change, for every tracking command, as a picocli mixin. */
final class ChangeOptions {
  @Option(
      names = "--threshold",
      paramLabel = "PERCENT",
      description = "The least change that counts (default: 3).")
  private @Nullable String threshold;

  @Option(
      names = "--ignore",
      paramLabel = "REGEX",
      description = "Leave out benchmarks whose name, or \"name (param=value, ...)\", holds this.")
  private List<String> ignored = new ArrayList<>();

  CompareOptions options() {
    CompareOptions options =
        CompareOptions.DEFAULT.withIgnored(
            ignored.stream().map(regex -> pattern("--ignore", regex)).toList());
    return threshold == null ? options : options.withThreshold(share("--threshold", threshold));
  }

  /** Reads 10, 2.5 or 10% as a share. */
  static double share(String option, String percent) {
    if (!percent.matches("(\\d{1,9}(\\.\\d*)?|\\.\\d+)%?")) {
      throw new IllegalArgumentException(
          option + " must be a percentage such as 10 or 2.5, but is \"" + percent + "\"");
    }
    return Double.parseDouble(percent.replace("%", "")) / 100;
  }

  static Pattern pattern(String option, String regex) {
    try {
      return Pattern.compile(regex);
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          option + " \"" + regex + "\" is not a regular expression: " + e.getDescription(), e);
    }
  }
}
