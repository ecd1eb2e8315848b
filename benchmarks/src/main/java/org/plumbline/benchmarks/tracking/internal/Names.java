package org.plumbline.benchmarks.tracking.internal;

import java.util.regex.Pattern;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;

/** How a user's pattern picks benchmarks, the same in every command. */
public final class Names {
  private Names() {}

  /** Tells whether the pattern is found in the name, or in the name with its parameters. */
  public static boolean matches(Pattern pattern, BenchmarkId id) {
    return pattern.matcher(id.name()).find() || pattern.matcher(id.label()).find();
  }
}
