package org.plumbline.reports.race;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.race.Contestants;
import org.plumbline.benchmarks.race.Race;
import org.plumbline.benchmarks.race.RaceProblem;
import org.plumbline.benchmarks.race.RaceProblems;
import org.plumbline.benchmarks.race.RaceSettings;
import org.plumbline.core.optimize.Optimizer;
import org.plumbline.core.optimize.Optimizers;
import org.plumbline.reports.cli.ExitStatus;
import org.plumbline.reports.cli.OutputOptions;
import org.plumbline.reports.cli.SeedOption;
import org.plumbline.reports.cli.ThreadsOption;
import org.plumbline.reports.fit.TableOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code plumbline race}: which optimizer reaches a good minimum soonest. */
@Command(
    name = "race",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = {
      "Compares optimizers on the built-in problems, on a table, or on a problem of your own.",
      "All get the same starts, stopping rule, budget and tuning. On a table, race takes the"
          + " options of fit that shape the objective, with mu = 0.125 unless it is given."
    },
    footer = {
      "%nExamples:",
      "  plumbline race --html race.html",
      "  plumbline race --problems paper-b --optimizers bpq,bp,quickprop",
      "  plumbline race data.csv --hidden 8 --mu 0.5 --test 0.2"
    })
public final class RaceCommand implements Callable<Integer> {
  private static final int MAX_WARM_UP = 600;

  @Spec private CommandSpec spec;

  @Parameters(arity = "0..1", paramLabel = "TABLE", description = "A table to race on.")
  private @Nullable Path table;

  @Option(
      names = "--optimizers",
      split = ",",
      hideParamSyntax = true,
      paramLabel = "A,B",
      description =
          "Default: bpq, bp, lbfgs, lm, newton, scg, adam, commons-lm and those of --jar. On"
              + " request: oss, quickprop, supersab, bpq-restart, and with S pairs bpq-restart-S,"
              + " bpq-window-S, lbfgs-S.")
  private @Nullable List<String> optimizerNames;

  @Option(
      names = "--problems",
      split = ",",
      hideParamSyntax = true,
      paramLabel = "A,B",
      description =
          "From paper-b, paper-b-weak, paper-a, paper-a-noise, 8-16-1, 8-16-1-noise, 16-64-1 and"
              + " those of --jar. Default: the table, or else the jar's problems, or else all.")
  private @Nullable List<String> problemNames;

  @Option(
      names = "--trials",
      paramLabel = "K",
      description = "Starts for each problem (default: 6 to 20, by its size). A verdict needs 6.")
  private @Nullable Integer trials;

  @Option(
      names = "--budget",
      paramLabel = "WORK",
      description = "Work for each run, in gradients (default: 500 to 20000, by the size).")
  private @Nullable Integer budget;

  @Option(
      names = "--tolerance",
      paramLabel = "T",
      description = "The target that decides is f <= best + T (start - best) (default: 0.001).")
  private double tolerance = RaceSettings.DEFAULT.tolerance();

  @Option(
      names = "--warm-up",
      paramLabel = "SECONDS",
      description = "The longest to wait for the JIT compiler on each problem (default: 4).")
  private double warmUp = (double) RaceSettings.DEFAULT.warmUp().toSeconds();

  @Option(
      names = "--jar",
      paramLabel = "FILE",
      description = "A jar with optimizers or problems for ServiceLoader. Its code is run.")
  private List<Path> jars = new ArrayList<>();

  @Mixin(name = "table")
  private TableOptions tableOptions;

  @Option(
      names = "--bits",
      paramLabel = "B",
      description = "Add the noise of rounding the weights to B bits, with steps from a first fit.")
  private @Nullable Integer bits;

  @Mixin private SeedOption seed;
  @Mixin private ThreadsOption threads;
  @Mixin private OutputOptions output;

  @Override
  public Integer call() throws IOException {
    RaceSettings settings = settings();
    refuseTableOptionsWithoutTable();
    try (Plugins plugins = new Plugins(jars)) {
      try {
        RaceReport report = race(plugins, settings);
        output.emit(report.document(), report::json);
        return report.ranAtAll() ? ExitStatus.OK : ExitStatus.UNDECIDED;
      } catch (RuntimeException | LinkageError | AssertionError e) {
        Optional<IllegalArgumentException> blame = plugins.blame(e);
        if (blame.isPresent()) {
          throw blame.get();
        }
        throw e;
      }
    }
  }

  private RaceSettings settings() {
    if (!(warmUp >= 0 && warmUp <= MAX_WARM_UP)) {
      throw new IllegalArgumentException(
          "--warm-up must be from 0 to " + MAX_WARM_UP + " seconds, but is " + warmUp);
    }
    Duration longest = Duration.ofMillis(Math.round(1000 * warmUp));
    return new RaceSettings(seed.value(), trials, budget, tolerance, threads.value(), longest);
  }

  private RaceReport race(Plugins plugins, RaceSettings settings) {
    List<RaceProblem> builtIn = RaceProblems.all(seed.value());
    List<RaceProblem> ownProblems = plugins.problems(builtIn);
    List<Optimizer> ownOptimizers = plugins.optimizers(Contestants.all());
    if (!jars.isEmpty() && ownProblems.isEmpty() && ownOptimizers.isEmpty()) {
      throw plugins.refusal(
          ("found neither META-INF/services/" + Optimizer.class.getName())
              + (" nor META-INF/services/" + RaceProblem.class.getName()));
    }
    List<Optimizer> optimizers = optimizers(ownOptimizers);
    List<RaceProblem> problems = new ArrayList<>(problems(builtIn, ownProblems));
    List<String> warnings = List.of();
    if (table != null) {
      TableProblem read = TableProblem.read(table, tableOptions, bits, seed.value());
      problems.add(0, read.problem());
      warnings = read.warnings();
    }
    return new RaceReport(Race.run(problems, optimizers, settings, output.progress()), warnings);
  }

  private List<Optimizer> optimizers(List<Optimizer> own) {
    if (optimizerNames == null) {
      return joined(Contestants.standard(), own);
    }
    List<Optimizer> known = joined(Contestants.all(), own);
    return optimizerNames.stream().map(name -> Optimizers.named(name, known)).toList();
  }

  private List<RaceProblem> problems(List<RaceProblem> builtIn, List<RaceProblem> own) {
    if (problemNames != null) {
      List<RaceProblem> known = joined(builtIn, own);
      return problemNames.stream().map(name -> RaceProblems.named(name, known)).toList();
    }
    if (table != null) {
      return List.of();
    }
    return own.isEmpty() ? builtIn : own;
  }

  private void refuseTableOptionsWithoutTable() {
    List<OptionSpec> forTables =
        joined(
            Objects.requireNonNull(spec.mixins().get("table")).options(),
            List.of(spec.findOption("--bits")));
    for (OptionSpec option : forTables) {
      if (table == null && !option.originalStringValues().isEmpty()) {
        throw new IllegalArgumentException(
            option.longestName() + " needs a TABLE; the other problems are fixed");
      }
    }
  }

  private static <T> List<T> joined(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
