package org.plumbline.benchmarks.tracking.forks;

import java.util.List;
import java.util.regex.Pattern;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;

/**
 * The results that a command writes.
 *
 * @param place a file, a folder, or - for its standard output
 * @param patterns a benchmark counts if its name holds one of these, or if there are none
 */
public record ResultSource(String place, List<Pattern> patterns) {
  boolean selects(BenchmarkResult result) {
    return patterns.isEmpty() || patterns.stream().anyMatch(each -> result.id().matches(each));
  }
}
