package org.plumbline.reports.ab;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.io.Excerpts;
import org.plumbline.benchmarks.tracking.ab.AbOptions;
import org.plumbline.benchmarks.tracking.compare.CompareOptions;
import org.plumbline.benchmarks.tracking.forks.ForkLimits;
import org.plumbline.benchmarks.tracking.forks.JmhArguments;
import org.plumbline.benchmarks.tracking.forks.JmhSettings;
import org.plumbline.benchmarks.tracking.forks.Journal;
import org.plumbline.benchmarks.tracking.forks.ProcessRunner;
import org.plumbline.benchmarks.tracking.forks.ResultSource;
import org.plumbline.benchmarks.tracking.git.BuildRecipe;
import org.plumbline.benchmarks.tracking.git.Repository;
import org.plumbline.benchmarks.tracking.git.RevisionBuilder;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.Shard;
import org.plumbline.reports.cli.Destination;
import org.plumbline.reports.cli.ExitStatus;
import org.plumbline.reports.cli.OutputOptions;
import org.plumbline.reports.cli.SeedOption;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What {@code ab} and {@code bisect} share, as a picocli mixin: how to build, run and resume. */
final class ForkOptions {
  @Option(
      names = "--build",
      paramLabel = "COMMAND",
      description = "Builds a revision, in its worktree.")
  private @Nullable String build;

  @Option(
      names = "--jar",
      paramLabel = "PATH",
      description = "The JMH jar that the build leaves; its name may hold *.")
  private @Nullable String jar;

  @Option(
      names = "--run",
      paramLabel = "COMMAND",
      description = "The command to measure in a revision, instead of a jar.")
  private @Nullable String run;

  @Option(
      names = "--results",
      paramLabel = "FILE",
      description = "Read what the command writes here (- for its output), instead of timing it.")
  private @Nullable String results;

  @Option(
      names = "--repository",
      paramLabel = "DIR",
      description = "A folder of the git repository (default: this one).")
  private @Nullable Path repository;

  @Option(
      names = "--budget",
      paramLabel = "MINUTES",
      description = "The most time to spend on measuring.")
  private @Nullable Double budget;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "When one build or fork counts as hung.")
  private @Nullable Double timeout;

  @Destination(folder = true)
  @Option(
      names = "--state",
      paramLabel = "DIR",
      description = "Where an interrupted run's forks are kept (default: .plumbline-forks).")
  private @Nullable Path state;

  @Option(names = "--fresh", description = "Start again, instead of resuming an interrupted run.")
  private boolean fresh;

  @Option(names = "--shared-machine", description = "Run even while another JMH is running.")
  private boolean sharedMachine;

  @Mixin private SeedOption seed;

  /** Lets JMH's options through, in their order. */
  @Spec(Spec.Target.MIXEE)
  void passOn(CommandSpec command) {
    command.parser().unmatchedOptionsArePositionalParams(true);
  }

  /** A command's work, given the runner that cleans up after it. */
  @FunctionalInterface
  interface Task {
    int run(ProcessRunner runner) throws IOException, InterruptedException;
  }

  /** Runs the task. Its last words are said before the runner lets an interrupted JVM end. */
  static int withRunner(OutputOptions output, Task task) throws IOException {
    try (ProcessRunner runner = new ProcessRunner()) {
      try {
        return task.run(runner);
      } catch (InterruptedException e) {
        output.err().println("plumbline: interrupted before anything was measured");
        return ExitStatus.UNDECIDED;
      }
    }
  }

  AbOptions options(OptionalInt forks, Shard shard, CompareOptions comparison) {
    return new AbOptions(
        forks,
        budget == null
            ? OptionalDouble.empty()
            : OptionalDouble.of(60 * positive("--budget", budget)),
        timeout == null
            ? OptionalDouble.empty()
            : OptionalDouble.of(positive("--timeout", timeout)),
        shard,
        seed.value(),
        comparison);
  }

  /**
   * Returns how jars are started. The profilers' output goes into a new folder in {@code parent}.
   */
  JmhSettings jmh(JmhArguments arguments, Path parent) {
    int number = 1;
    while (Files.exists(parent.resolve("run-" + number))) {
      number++;
    }
    return new JmhSettings(arguments, sharedMachine, parent.resolve("run-" + number));
  }

  BuildRecipe recipe(JmhArguments arguments) {
    return new BuildRecipe(build, jar, run, jar == null ? results(arguments) : source(List.of()));
  }

  RevisionBuilder builder(
      BuildRecipe recipe, Repository source, JmhSettings jmh, ProcessRunner runner) {
    return new RevisionBuilder(
        recipe, source, jmh, runner, timeout == null ? ForkLimits.HOUR : timeout);
  }

  Repository open(ProcessRunner runner) throws IOException, InterruptedException {
    return new Repository(Objects.requireNonNullElse(repository, Path.of(".")), runner);
  }

  /**
   * Returns what a command writes. Of JMH's arguments, only patterns and -f mean anything to it.
   */
  @Nullable ResultSource results(JmhArguments arguments) {
    for (JmhArguments.JmhOption option : arguments.options()) {
      if (!option.name().equals("f")) {
        throw new IllegalArgumentException(
            "there is no option "
                + Excerpts.quote(option.name())
                + "; JMH's options apply only to jars");
      }
    }
    if (results == null && !arguments.patterns().isEmpty()) {
      throw new IllegalArgumentException(
          Excerpts.quote(arguments.patterns().get(0))
              + " belongs to no option. Put a command of several words in quotes");
    }
    return source(
        arguments.patterns().stream()
            .map(regex -> BenchmarkId.pattern("the pattern", regex))
            .toList());
  }

  /** Refuses the options that would otherwise do nothing. */
  void requireNoRevisions(boolean commands) {
    if (build != null || jar != null || run != null || repository != null) {
      throw new IllegalArgumentException("--build, --jar, --run and --repository go with --git");
    }
    if (results != null && !commands) {
      throw new IllegalArgumentException("--results goes with --old and --new, or with --run");
    }
  }

  /** Opens the journal of the run that the key describes, by default in the folder {@code home}. */
  Journal journal(Path home, List<?> key) throws IOException {
    Journal journal =
        Journal.open(
            Objects.requireNonNullElse(state, home.resolve(".plumbline-forks")),
            List.of(key, seed.value()));
    if (fresh) {
      journal.clear();
    }
    return journal;
  }

  private @Nullable ResultSource source(List<Pattern> patterns) {
    return results == null ? null : new ResultSource(results, patterns);
  }

  private static double positive(String option, double value) {
    if (!(value > 0 && Double.isFinite(value))) {
      throw new IllegalArgumentException(option + " must be positive, but is " + value);
    }
    return value;
  }
}
