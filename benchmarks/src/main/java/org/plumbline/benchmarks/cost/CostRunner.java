package org.plumbline.benchmarks.cost;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.format.ResultFormatFactory;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormat;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.plumbline.core.Progress;
import org.plumbline.core.internal.Require;

/**
 * Runs Plumbline's benchmarks under JMH, with the allocation profiler. Forks inherit this JVM's
 * flags.
 *
 * @param quick whether to shorten each fork to 3 s of warm-up, or 1 s for plain loops, and 0.6 s of
 *     measurement
 * @param forks the forks of each configuration, if not the benchmark's own number
 */
public record CostRunner(boolean quick, OptionalInt forks) {
  /** Checks the number of forks. */
  public CostRunner {
    forks.ifPresent(count -> Require.atLeast("the number of forks", count, 1));
  }

  /**
   * Returns the results in JMH's JSON.
   *
   * @param failures hears the reason of each benchmark that fails; unless it throws, the others run
   */
  public String run(
      List<Configuration> configurations, Progress progress, Consumer<String> failures) {
    List<RunResult> results = new ArrayList<>();
    for (int done = 0; done < configurations.size(); done++) {
      progress.update("Benchmarks", done, configurations.size());
      results.addAll(run(configurations.get(done), failures));
    }
    progress.update("Benchmarks", configurations.size(), configurations.size());
    ByteArrayOutputStream json = new ByteArrayOutputStream();
    ResultFormatFactory.getInstance(ResultFormatType.JSON, new PrintStream(json, true, UTF_8))
        .writeOut(results);
    return json.toString(UTF_8);
  }

  private Collection<RunResult> run(Configuration configuration, Consumer<String> failures) {
    ChainedOptionsBuilder options =
        new OptionsBuilder()
            .include("^" + Pattern.quote(configuration.benchmark()) + "$")
            .addProfiler(GCProfiler.class)
            .shouldFailOnError(true);
    configuration.params().forEach(options::param);
    forks.ifPresent(options::forks);
    if (quick) {
      options
          .warmupIterations(usesVectors(configuration) ? 6 : 2)
          .warmupTime(TimeValue.milliseconds(500))
          .measurementIterations(3)
          .measurementTime(TimeValue.milliseconds(200));
    }
    try {
      return new Runner(options.build(), discarding()).run();
    } catch (RunnerException e) {
      failures.accept(configuration.label() + " failed: " + reason(e));
      return List.of();
    }
  }

  /** The JIT needs seconds for vector code, and far less for the scalar kernel and the peer. */
  private static boolean usesVectors(Configuration configuration) {
    return !"scalar".equals(configuration.params().get("kernel"))
        && !configuration.benchmark().contains(".PeerCost.");
  }

  /** JMH's own silent mode still passes on what each fork prints, such as the JVM's warnings. */
  static OutputFormat discarding() {
    PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
    return OutputFormatFactory.createFormatInstance(nowhere, VerboseMode.SILENT);
  }

  /** JMH wraps a benchmark's own exception as a cause, and then as a suppressed exception. */
  private static String reason(Throwable failure) {
    if (failure.getSuppressed().length > 0) {
      return reason(failure.getSuppressed()[0]);
    }
    if (failure.getCause() != null) {
      return reason(failure.getCause());
    }
    return failure.getMessage() == null ? failure.toString() : failure.getMessage();
  }
}
