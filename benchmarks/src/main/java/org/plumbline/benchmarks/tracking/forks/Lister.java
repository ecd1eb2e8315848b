package org.plumbline.benchmarks.tracking.forks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.Defaults;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Lists what a JMH command line would run. It is copied out and started beside the user's jar, so
 * that the jar's own version of JMH reads its list and checks the options. It may therefore use
 * nothing but the JDK and JMH, and may have no nested class.
 */
final class Lister {
  /** Ends each item of a list; no command line can hold it. */
  static final String END = "\0";

  private Lister() {}

  /** Writes properties to the file named first; the other arguments are JMH's. */
  public static void main(String[] args) throws IOException {
    Properties listing = new Properties();
    try {
      list(new CommandLineOptions(Arrays.copyOfRange(args, 1, args.length)), listing);
    } catch (CommandLineOptionException | RuntimeException e) {
      listing.setProperty("error", String.valueOf(e.getMessage()));
    }
    try (OutputStream out = Files.newOutputStream(Path.of(args[0]))) {
      listing.store(out, null);
    }
  }

  private static void list(Options options, Properties listing) {
    PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
    List<String> includes = options.getIncludes().isEmpty() ? List.of(".*") : options.getIncludes();
    int count = 0;
    for (BenchmarkListEntry entry :
        BenchmarkList.defaultList()
            .find(
                OutputFormatFactory.createFormatInstance(nowhere, VerboseMode.SILENT),
                new ArrayList<>(includes),
                options.getExcludes())) {
      Set<Mode> modes = EnumSet.of(entry.getMode());
      if (!options.getBenchModes().isEmpty()) {
        modes = EnumSet.copyOf(options.getBenchModes());
      }
      if (modes.contains(Mode.All)) {
        modes = EnumSet.complementOf(EnumSet.of(Mode.All));
      }
      for (Mode mode : modes) {
        describe(entry, mode, options, count++ + ".", listing);
      }
    }
    listing.setProperty("count", Integer.toString(count));
  }

  private static void describe(
      BenchmarkListEntry entry, Mode mode, Options options, String key, Properties listing) {
    TimeValue warmup =
        options.getWarmupTime().orElse(entry.getWarmupTime().orElse(Defaults.WARMUP_TIME));
    TimeValue measurement =
        options
            .getMeasurementTime()
            .orElse(entry.getMeasurementTime().orElse(Defaults.MEASUREMENT_TIME));
    int warmups =
        options
            .getWarmupIterations()
            .orElse(entry.getWarmupIterations().orElse(Defaults.WARMUP_ITERATIONS));
    int measurements =
        options
            .getMeasurementIterations()
            .orElse(entry.getMeasurementIterations().orElse(Defaults.MEASUREMENT_ITERATIONS));
    int warmupForks = options.getWarmupForkCount().orElse(entry.getWarmupForks().orElse(0));
    listing.setProperty(key + "name", entry.getUsername());
    listing.setProperty(key + "mode", mode.shortLabel());
    listing.setProperty(key + "warmups", Integer.toString(warmups));
    listing.setProperty(key + "warmupNanos", nanos(warmup));
    listing.setProperty(key + "measurements", Integer.toString(measurements));
    listing.setProperty(key + "measurementNanos", nanos(measurement));
    listing.setProperty(key + "warmupForks", Integer.toString(warmupForks));
    List<String> flags = new ArrayList<>(entry.getJvmArgsPrepend().orElse(List.of()));
    flags.addAll(entry.getJvmArgs().orElse(List.of()));
    flags.addAll(entry.getJvmArgsAppend().orElse(List.of()));
    listing.setProperty(key + "flags", String.join(" ", flags));
    Map<String, String[]> params = entry.getParams().orElse(Map.of());
    listing.setProperty(key + "params", join(params.keySet()));
    for (Map.Entry<String, String[]> param : params.entrySet()) {
      String name = param.getKey();
      String kind = options.getParameter(name).hasValue() ? "given." : "declared.";
      listing.setProperty(
          key + kind + name, join(options.getParameter(name).orElse(List.of(param.getValue()))));
    }
  }

  private static String nanos(TimeValue time) {
    return Long.toString(time.convertTo(TimeUnit.NANOSECONDS));
  }

  private static String join(Collection<String> items) {
    return items.isEmpty() ? "" : String.join(END, items) + END;
  }
}
