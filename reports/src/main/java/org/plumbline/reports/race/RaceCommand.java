package org.plumbline.reports.race;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.io.Excerpts;
import org.plumbline.benchmarks.race.Contestants;
import org.plumbline.benchmarks.race.Race;
import org.plumbline.benchmarks.race.RaceProblem;
import org.plumbline.benchmarks.race.RaceProblems;
import org.plumbline.benchmarks.race.RaceResult;
import org.plumbline.benchmarks.race.RaceSettings;
import org.plumbline.core.optimize.Optimizer;
import org.plumbline.core.optimize.Optimizers;
import org.plumbline.reports.check.PointText;
import org.plumbline.reports.cli.ExitStatus;
import org.plumbline.reports.cli.OutputOptions;
import org.plumbline.reports.cli.SeedOption;
import org.plumbline.reports.cli.ThreadsOption;
import org.plumbline.reports.fit.TableOptions;
import org.plumbline.reports.process.LineProgram;
import org.plumbline.reports.process.ProgramFunction;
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
      "Compares optimizers on the built-in problems, on a table, or on your own program.",
      "All get the same starts, stopping rule, budget and tuning. On a table, race takes the"
          + " options of fit that shape the objective, with mu = 0.125 unless it is given."
    },
    footer = {
      "%nExamples:",
      "  plumbline race --html race.html",
      "  plumbline race --problems paper-b --optimizers bpq,bp,quickprop",
      "  plumbline race data.csv --hidden 8 --mu 0.5 --test 0.2",
      "  plumbline race --at -1.2,1,0.5 --best 0 -- python3 examples/check/rosenbrock.py",
      "  plumbline race --problems mgh --outside 'mine=python3 my_optimizer.py'"
    })
public final class RaceCommand implements Callable<Integer> {
  private static final int MAX_WARM_UP = 600;

  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "TABLE|PROGRAM",
      description = "A table to race on; or, with --at and after --, a program and its arguments.")
  private List<String> arguments = new ArrayList<>();

  @Option(
      names = "--at",
      paramLabel = "X1,X2,...",
      description = "A start for the program. Repeat it for more; further starts lie near these.")
  private List<String> starts = new ArrayList<>();

  @Option(
      names = "--best",
      paramLabel = "VALUE",
      description = "The program's known minimum, which fixes the target and shows the digits.")
  private @Nullable Double best;

  @Option(
      names = "--outside",
      paramLabel = "NAME=COMMAND",
      description = "Enter an optimizer that a shell command starts. It may be repeated.")
  private List<String> outside = new ArrayList<>();

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "How long a program may stay silent, its start included (default: 30).")
  private double timeout = 30;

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
          "From paper-b, paper-b-weak, paper-a, paper-a-noise, 8-16-1, 8-16-1-noise, 16-64-1, mgh"
              + " (the 35 functions of Moré, Garbow and Hillstrom), mgh-NAME and"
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
    List<double[]> points = points();
    List<OutsideOptimizer> others =
        outside.stream().map(each -> OutsideOptimizer.of(each, patience())).toList();
    try (Plugins plugins = new Plugins(jars)) {
      try {
        return race(plugins, others, points, settings);
      } catch (RuntimeException | LinkageError | AssertionError e) {
        Optional<IllegalArgumentException> blame = plugins.blame(e);
        if (blame.isPresent()) {
          throw blame.get();
        }
        throw e;
      }
    } finally {
      others.forEach(OutsideOptimizer::close);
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

  private Duration patience() {
    if (!(timeout > 0 && timeout < Double.POSITIVE_INFINITY)) {
      throw new IllegalArgumentException("--timeout must be above 0, but is " + timeout);
    }
    return Duration.ofMillis((long) Math.ceil(1e3 * timeout));
  }

  private List<double[]> points() {
    if (starts.isEmpty() && (best != null || arguments.size() > 1)) {
      throw new IllegalArgumentException(
          "give one table, or a program with its start: race --at X1,X2,... [--best VALUE] -- PROGRAM");
    }
    if (!starts.isEmpty() && arguments.isEmpty()) {
      throw new IllegalArgumentException("--at needs a program after --");
    }
    if (best != null && !Double.isFinite(best)) {
      throw new IllegalArgumentException("--best must be finite, but is " + best);
    }
    List<double[]> points = starts.stream().map(each -> PointText.parse("--at", each)).toList();
    if (points.stream().anyMatch(point -> point.length != points.get(0).length)) {
      throw new IllegalArgumentException("every --at must have the same number of entries");
    }
    return points;
  }

  private int race(
      Plugins plugins, List<OutsideOptimizer> others, List<double[]> points, RaceSettings settings)
      throws IOException {
    List<RaceProblem> builtIn = RaceProblems.all(seed.value());
    List<RaceProblem> ownProblems = plugins.problems(builtIn);
    List<Optimizer> ownOptimizers = plugins.optimizers(Contestants.all());
    if (!jars.isEmpty() && ownProblems.isEmpty() && ownOptimizers.isEmpty()) {
      throw plugins.refusal(
          ("found neither META-INF/services/" + Optimizer.class.getName())
              + (" nor META-INF/services/" + RaceProblem.class.getName()));
    }
    List<Optimizer> optimizers = joined(optimizers(ownOptimizers, others), others);
    List<RaceProblem> problems = new ArrayList<>(problems(builtIn, ownProblems));
    if (points.isEmpty()) {
      List<String> warnings = List.of();
      if (!arguments.isEmpty()) {
        TableProblem read =
            TableProblem.read(Path.of(arguments.get(0)), tableOptions, bits, seed.value());
        problems.add(0, read.problem());
        warnings = read.warnings();
      }
      RaceResult result = Race.run(problems, optimizers, settings, output.progress());
      return report(new RaceReport(result, warnings, List.of()));
    }
    try (LineProgram program = LineProgram.start(arguments, patience())) {
      ProgramFunction function = new ProgramFunction(program, points.get(0));
      ProgramObjective objective = new ProgramObjective(function, points);
      EntryCheck check = EntryCheck.of(function, points, seed.value());
      if (check.isWrong()) {
        return refuse(check);
      }
      String description = Excerpts.quote(String.join(" ", arguments)) + objective.form();
      double minimum = best == null ? Double.NaN : best;
      problems.add(0, RaceProblems.from("program", description, objective, points, minimum));
      RaceResult result = Race.run(problems, optimizers, settings, output.progress());
      EntryCheck last = EntryCheck.atEnd(function, result.problems().get(0), seed.value());
      return last.isWrong()
          ? refuse(last)
          : report(new RaceReport(result, List.of(), check.doubts()));
    }
  }

  private int refuse(EntryCheck check) throws IOException {
    output.emit(check.document(), check::json);
    return ExitStatus.FAULT;
  }

  private int report(RaceReport report) throws IOException {
    output.emit(report.document(), report::json);
    return report.exitStatus();
  }

  private List<Optimizer> optimizers(List<Optimizer> own, List<OutsideOptimizer> others) {
    if (optimizerNames == null) {
      return joined(Contestants.standard(), own);
    }
    List<Optimizer> known = joined(Contestants.all(), own);
    return optimizerNames.stream()
        .filter(name -> others.stream().noneMatch(other -> other.name().equals(name)))
        .map(name -> Optimizers.named(name, known))
        .toList();
  }

  private List<RaceProblem> problems(List<RaceProblem> builtIn, List<RaceProblem> own) {
    if (problemNames != null) {
      List<RaceProblem> known = joined(builtIn, own);
      return problemNames.stream().flatMap(name -> named(name, known).stream()).toList();
    }
    if (!arguments.isEmpty()) {
      return List.of();
    }
    return own.isEmpty() ? builtIn : own;
  }

  private static List<RaceProblem> named(String name, List<RaceProblem> known) {
    String word = name.strip().toLowerCase(Locale.ROOT);
    if (word.equals("mgh")) {
      return RaceProblems.mgh();
    }
    return List.of(RaceProblems.named(name, word.startsWith("mgh") ? RaceProblems.mgh() : known));
  }

  private void refuseTableOptionsWithoutTable() {
    List<OptionSpec> forTables =
        joined(
            Objects.requireNonNull(spec.mixins().get("table")).options(),
            List.of(spec.findOption("--bits")));
    for (OptionSpec option : forTables) {
      if ((arguments.isEmpty() || !starts.isEmpty()) && !option.originalStringValues().isEmpty()) {
        throw new IllegalArgumentException(
            option.longestName() + " needs a TABLE; the other problems are fixed");
      }
    }
  }

  private static <T> List<T> joined(List<? extends T> first, List<? extends T> second) {
    return Stream.<T>concat(first.stream(), second.stream()).toList();
  }
}
