package org.plumbline.benchmarks.tracking.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.statistics.descriptive.Median;
import org.plumbline.benchmarks.tracking.compare.Matching.Match;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;

/** Signs that something other than the code differs between two runs. */
final class Caveats {
  private static final int FEWEST_FOR_A_SHIFT = 5;

  private Caveats() {}

  static List<String> ofSettings(List<Match> matches) {
    List<String> warnings = new ArrayList<>();
    for (String key : BenchmarkResult.SETTINGS) {
      for (Match match : matches) {
        String before = match.before().settings().get(key);
        String after = match.after().settings().get(key);
        if (before != null && after != null && !before.equals(after)) {
          warnings.add(
              subject(key) + " (" + key + "): \"" + before + "\" before, \"" + after + "\" now.");
          break;
        }
      }
    }
    if (matches.stream()
        .anyMatch(m -> (m.before().allocation() == null) != (m.after().allocation() == null))) {
      warnings.add("Allocation is not gated where only one side has it; run both with -prof gc.");
    }
    return warnings;
  }

  /** The forks of one run share its machine's state, so the test cannot see that state change. */
  static Optional<String> ofCommonShift(List<Sides> timings, CompareOptions options) {
    double[] logs =
        timings.stream().mapToDouble(s -> Math.log(s.ratio())).filter(Double::isFinite).toArray();
    double median = Median.withDefaults().evaluate(logs);
    if (logs.length < FEWEST_FOR_A_SHIFT || Math.abs(median) < Math.log1p(options.margin())) {
      return Optional.empty();
    }
    return Optional.of(
        String.format(
            Locale.ROOT,
            "The suite as a whole moved: the median slowdown is %.3f. A different or busier machine"
                + " does that too; plumbline ab runs both versions side by side.",
            Math.exp(median)));
  }

  private static String subject(String key) {
    return switch (key) {
      case "jdkVersion", "vmName", "vmVersion" -> "The JDK differs";
      case "jvmArgs" -> "The JVM flags differ";
      default -> "JMH's settings differ";
    };
  }
}
