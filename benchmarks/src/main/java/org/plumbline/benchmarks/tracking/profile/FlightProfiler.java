package org.plumbline.benchmarks.tracking.profile;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.statistics.descriptive.Median;
import org.plumbline.benchmarks.io.AtomicFiles;
import org.plumbline.benchmarks.tracking.ab.AbResult;
import org.plumbline.benchmarks.tracking.ab.CasePair;
import org.plumbline.benchmarks.tracking.forks.BenchmarkCase;
import org.plumbline.benchmarks.tracking.forks.ForkLimits;
import org.plumbline.benchmarks.tracking.forks.ForkResult;
import org.plumbline.benchmarks.tracking.forks.JarVariant;
import org.plumbline.benchmarks.tracking.forks.ProcessRunner;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.Measurement;
import org.plumbline.benchmarks.tracking.results.ResultSet;
import org.plumbline.benchmarks.tracking.results.Units;

/** Profiles both versions of a benchmark in extra forks, through JMH's Flight Recorder profiler. */
public final class FlightProfiler {
  private static final double SECONDS = 1.5;
  private static final int FEWEST_SAMPLES = 100;

  /** No profile could be made, which leaves the verdict as it is. */
  public static final class NoProfileException extends Exception {
    private static final long serialVersionUID = 1;

    NoProfileException(String reason) {
      super(reason);
    }
  }

  private final JarVariant before;
  private final JarVariant after;
  private final ProcessRunner runner;
  private final double longestIteration;

  /** Takes the seconds to which the run's iterations were cut, so that warm-up is the same. */
  public FlightProfiler(
      JarVariant before, JarVariant after, ProcessRunner runner, double longestIteration) {
    this.before = before;
    this.after = after;
    this.runner = runner;
    this.longestIteration = longestIteration;
  }

  /** Returns where one benchmark of a result gained time and allocation. */
  public Explanation explain(CasePair pair, BenchmarkId id, AbResult result)
      throws IOException, InterruptedException, NoProfileException {
    BenchmarkCase old = requireNonNull(pair.before());
    double[] oldNanos = nanos(result.before(), id.withName(old.id().name()));
    double[] newNanos = nanos(result.after(), id);
    // Medians leave a disturbed fork out, and the ratios of pairs a drifting machine.
    double level = Median.withDefaults().withCopy(true).evaluate(oldNanos);
    double[] ratios =
        IntStream.range(0, oldNanos.length).mapToDouble(k -> newNanos[k] / oldNanos[k]).toArray();
    BenchmarkCase now = requireNonNull(pair.after());
    StackProfile oldProfile = StackProfile.empty();
    StackProfile newProfile = StackProfile.empty();
    // Two forks a side, since the compiler may decide otherwise in each. In this order a drifting
    // machine costs both sides as many samples, and so does not pass for time outside Java code.
    double oldBytes = record(before, old, oldProfile);
    double newBytes = record(after, now, newProfile) + record(after, now, newProfile);
    oldBytes += record(before, old, oldProfile);
    return Explanation.of(
        totals(before, oldProfile, level, oldBytes / 2),
        totals(after, newProfile, level * Median.withDefaults().evaluate(ratios), newBytes / 2));
  }

  /** Adds one fork to the profile, and returns its bytes an operation. */
  private double record(JarVariant jar, BenchmarkCase what, StackProfile profile)
      throws IOException, InterruptedException, NoProfileException {
    Path settings = runner.file("samples.jfc");
    AtomicFiles.write(settings, StackProfile.SETTINGS);
    Path folder = runner.file("recordings");
    List<String> profilers =
        List.of("jfr:stackDepth=256;configName=" + settings + ";dir=" + folder, "gc");
    ForkLimits limits =
        new ForkLimits(
            longestIteration, ForkLimits.timeoutAfter(30 + what.seconds(longestIteration)));
    FileUtils.deleteQuietly(folder.toFile());
    ForkResult result = jar.profile(what, limits, SECONDS, profilers);
    if (result.hasFailed() || !Files.isDirectory(folder)) {
      throw new NoProfileException(
          "JMH's -prof jfr, which needs a whole JDK, failed in "
              + jar.name()
              + (result.hasFailed() ? ": " + result.failure() : ""));
    }
    if (result.results().size() > 1) {
      throw new NoProfileException(
          "its parameters cannot be set one at a time; choose one with -p");
    }
    for (File recording : FileUtils.listFiles(folder.toFile(), new String[] {"jfr"}, true)) {
      try {
        profile.add(recording.toPath());
      } catch (IOException unreadable) {
        throw new NoProfileException("its recording cannot be read: " + unreadable.getMessage());
      }
    }
    Measurement allocation = result.results().get(0).allocation();
    return allocation == null ? 0 : allocation.score();
  }

  private static Explanation.Totals totals(
      JarVariant jar, StackProfile profile, double nanos, double bytes) throws NoProfileException {
    if (profile.samples() < FEWEST_SAMPLES) {
      throw new NoProfileException(
          "in "
              + jar.name()
              + " it spends too little time in Java code to be sampled, as when it waits or is a short single shot");
    }
    return new Explanation.Totals(profile, nanos, bytes);
  }

  /** Returns each fork's time of an operation. */
  private static double[] nanos(ResultSet results, BenchmarkId id) throws NoProfileException {
    Measurement timing =
        results.results().stream()
            .filter(result -> result.id().equals(id))
            .findFirst()
            .orElseThrow(() -> new NoProfileException("the two versions do not run it alike"))
            .primary();
    return timing.forks().stream()
        .mapToDouble(fork -> 1e9 * Units.seconds(fork.mean(), timing.unit()))
        .toArray();
  }
}
