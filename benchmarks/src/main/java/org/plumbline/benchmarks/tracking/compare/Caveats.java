package org.plumbline.benchmarks.tracking.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.plumbline.benchmarks.tracking.compare.Matching.Match;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;

/** Signs that something other than the code differs between two runs. */
final class Caveats {

  private Caveats() {}

  static List<String> of(List<Match> matches, CompareOptions options) {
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
    Set<String> oneSided = new TreeSet<>();
    for (Match match : matches) {
      if (!match.before().hasCrashed() && !match.after().hasCrashed()) {
        match.lost(options).forEach(metric -> oneSided.add(metric.label()));
        match.gained(options).forEach(metric -> oneSided.add(metric.label()));
      }
    }
    if (!oneSided.isEmpty()) {
      warnings.add(
          "Only one side has "
              + String.join(", ", oneSided)
              + ", so that is not compared; run both with the same profilers.");
    }
    if (matches.stream()
        .anyMatch(match -> sharesProcess(match.before()) || sharesProcess(match.after()))) {
      warnings.add(
          "The repetitions shared a process, so what differs between processes is not in the intervals; plumbline ab starts a process for each sample.");
    }
    return warnings;
  }

  private static boolean sharesProcess(BenchmarkResult result) {
    return result.settings().containsKey(BenchmarkResult.SHARED_PROCESS)
        && result.primary().forks().size() > 1;
  }

  private static String subject(String key) {
    return switch (key) {
      case "jdkVersion", "vmName", "vmVersion" -> "The JDK differs";
      case "jvmArgs" -> "The JVM flags differ";
      default -> "JMH's settings differ";
    };
  }
}
