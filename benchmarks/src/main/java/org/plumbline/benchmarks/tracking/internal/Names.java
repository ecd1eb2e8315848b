package org.plumbline.benchmarks.tracking.internal;

import java.util.HashMap;
import java.util.Map;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;

/** How benchmarks are matched by name, the same in every command. */
public final class Names {
  private Names() {}

  /** Drops what some formats lose: the package, the threads and empty parameters. */
  public static BenchmarkId loose(BenchmarkId id) {
    Map<String, String> params = new HashMap<>(id.params());
    params.replaceAll((key, value) -> value.strip());
    params.values().removeIf(String::isEmpty);
    return new BenchmarkId(id.shortName(), params, id.mode(), BenchmarkId.UNKNOWN_THREADS);
  }

  /** Tells whether two identities with the same {@link #loose} form may be one benchmark. */
  public static boolean differOnlyByFormat(BenchmarkId one, BenchmarkId other) {
    return one.threads() == BenchmarkId.UNKNOWN_THREADS
        || other.threads() == BenchmarkId.UNKNOWN_THREADS
        || (one.threads() == other.threads() && one.name().equals(other.name()));
  }
}
