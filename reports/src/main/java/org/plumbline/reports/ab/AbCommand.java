package org.plumbline.reports.ab;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.io.AtomicFiles;
import org.plumbline.benchmarks.tracking.ab.AbOptions;
import org.plumbline.benchmarks.tracking.ab.AbResult;
import org.plumbline.benchmarks.tracking.ab.AbRun;
import org.plumbline.benchmarks.tracking.compare.Gate;
import org.plumbline.benchmarks.tracking.forks.BenchmarkCase;
import org.plumbline.benchmarks.tracking.forks.CommandVariant;
import org.plumbline.benchmarks.tracking.forks.JarVariant;
import org.plumbline.benchmarks.tracking.forks.JmhArguments;
import org.plumbline.benchmarks.tracking.forks.JmhSettings;
import org.plumbline.benchmarks.tracking.forks.Journal;
import org.plumbline.benchmarks.tracking.forks.ProcessRunner;
import org.plumbline.benchmarks.tracking.forks.ResultSource;
import org.plumbline.benchmarks.tracking.forks.Variant;
import org.plumbline.benchmarks.tracking.git.BuildRecipe;
import org.plumbline.benchmarks.tracking.git.Commit;
import org.plumbline.benchmarks.tracking.git.Repository;
import org.plumbline.benchmarks.tracking.git.RevisionBuilder;
import org.plumbline.benchmarks.tracking.profile.FlightProfiler;
import org.plumbline.benchmarks.tracking.results.Results;
import org.plumbline.benchmarks.tracking.results.Shard;
import org.plumbline.reports.cli.Destination;
import org.plumbline.reports.cli.OutputOptions;
import org.plumbline.reports.tracking.GateOptions;
import org.plumbline.reports.tracking.RenameOption;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The {@code ab} command. */
@Command(
    name = "ab",
    customSynopsis = {
      "plumbline ab OLD.jar NEW.jar [REGEX...] [OPTIONS]",
      "       plumbline ab --old COMMAND --new COMMAND [--results FILE] [OPTIONS]",
      "       plumbline ab --git OLD NEW [--build COMMAND] (--jar PATH | --run COMMAND) [OPTIONS]"
    },
    description = {
      "Runs two JMH jars, commands or git revisions in turns, until it can tell which is slower.",
      "A drifting machine slows both alike. A jar's regressions are explained by profiles, and an"
          + " interrupted run resumes. Other options are passed on to JMH."
    },
    footer = {
      "%nExit status: 0 no fault, 1 a regression, a crash or a missing benchmark, 2 bad input, 3 undecided.",
      "%nExample:",
      "  plumbline ab main.jar branch.jar Parse --budget 20 -p size=1000 -prof gc"
    })
public final class AbCommand implements Callable<Integer> {
  private static final Path HERE = Path.of("");
  private static final Path SHARD_FOLDER = Path.of("plumbline-ab");

  @Parameters(
      paramLabel = "JAR | REGEX | JMH-OPTION",
      description = "Two jars, the benchmarks to run, and JMH's options, such as -wi 3 -p size=10.")
  private List<String> words = new ArrayList<>();

  @Option(
      names = "--old",
      paramLabel = "COMMAND",
      description = "A shell command: the old version.")
  private @Nullable String oldCommand;

  @Option(names = "--new", paramLabel = "COMMAND", description = "The same for the new version.")
  private @Nullable String newCommand;

  @Option(
      names = "--git",
      arity = "2",
      paramLabel = "REVISION",
      description = "Build the old and the new revision in temporary worktrees.")
  private List<String> revisions = new ArrayList<>();

  @Option(
      names = "--forks",
      paramLabel = "N",
      description = "Run N forks a side, as -f, instead of measuring until decided.")
  private @Nullable Integer forks;

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      description = "Run part I, from 1, of N. 'compare DIR/old DIR/new' joins the parts' --out.")
  private @Nullable String shard;

  @Destination(folder = true)
  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Write the forks to DIR/old and DIR/new (default with --shard: plumbline-ab).")
  private @Nullable Path out;

  @Option(names = "--no-causes", description = "Do not profile the benchmarks that regressed.")
  private boolean noCauses;

  @Mixin private ForkOptions running;
  @Mixin private GateOptions gate;
  @Mixin private RenameOption renames;
  @Mixin private OutputOptions output;
  @Spec private CommandSpec spec;

  private record Versions(Variant before, Variant after, Journal journal) {}

  @Override
  public Integer call() throws IOException {
    boolean commands = oldCommand != null || newCommand != null;
    boolean jars = !commands && revisions.isEmpty();
    if (commands
        ? oldCommand == null || newCommand == null || !revisions.isEmpty()
        : jars ? words.size() < 2 : revisions.size() != 2) {
      throw new IllegalArgumentException(
          "give two jars, or --old COMMAND with --new COMMAND, or --git OLD NEW. See 'plumbline ab --help'.");
    }
    JmhArguments arguments = JmhArguments.parse(words.subList(jars ? 2 : 0, words.size()));
    AbOptions options = options(arguments);
    JmhSettings jmh =
        running.jmh(
            arguments, out == null ? Path.of("plumbline-profiles") : out.resolve("profiles"));
    return ForkOptions.withRunner(
        output,
        runner -> {
          if (revisions.isEmpty()) {
            running.requireNoRevisions(commands);
            return run(
                jars ? jars(jmh, runner) : commands(arguments, runner), options, jmh, runner);
          }
          BuildRecipe recipe = running.recipe(arguments);
          try (Repository repository = running.open(runner)) {
            return run(built(repository, recipe, jmh, runner), options, jmh, runner);
          }
        });
  }

  private AbOptions options(JmhArguments arguments) {
    OptionalInt count = forks == null ? arguments.forks() : OptionalInt.of(forks);
    if (arguments.forks().isPresent() && !arguments.forks().equals(count)) {
      throw new IllegalArgumentException(
          "the forks are given twice, as " + forks + " and as -f " + arguments.forks().getAsInt());
    }
    return running.options(
        count, shard == null ? Shard.WHOLE : Shard.parse(shard), renames.applyTo(gate.options()));
  }

  private Versions jars(JmhSettings jmh, ProcessRunner runner)
      throws IOException, InterruptedException {
    Path before = Path.of(words.get(0));
    Path after = Path.of(words.get(1));
    List<?> key =
        List.of(JarVariant.fingerprint(before), JarVariant.fingerprint(after), runKey(jmh));
    for (OptionSpec option : spec.options()) {
      if (option.getValue() instanceof Path file
          && Files.exists(file)
          && (Files.isSameFile(file, before) || Files.isSameFile(file, after))) {
        throw new IllegalArgumentException(
            option.longestName() + " would overwrite the jar " + file);
      }
    }
    return new Versions(
        new JarVariant(before.toString(), "old", before, HERE, jmh, runner),
        new JarVariant(after.toString(), "new", after, HERE, jmh, runner),
        running.journal(HERE, key));
  }

  private Versions commands(JmhArguments arguments, ProcessRunner runner) {
    String before = requireNonNull(oldCommand);
    String after = requireNonNull(newCommand);
    ResultSource results = running.results(arguments);
    return new Versions(
        new CommandVariant(before, after, before, HERE, results, runner),
        new CommandVariant(after, after, after, HERE, results, runner),
        Journal.NONE);
  }

  private Versions built(
      Repository repository, BuildRecipe recipe, JmhSettings jmh, ProcessRunner runner)
      throws IOException, InterruptedException {
    Commit before = repository.resolve(revisions.get(0));
    Commit after = repository.resolve(revisions.get(1));
    if (repository.hasChangesOn(after)) {
      output.warn("the checkout has changes that are not committed, and they are not measured");
    }
    output.err().println("Building " + before.label() + " and " + after.label() + ".");
    RevisionBuilder builder = running.builder(recipe, repository, jmh, runner);
    return new Versions(
        builder.build(before, "old"),
        builder.build(after, "new"),
        running.journal(
            repository.gitFolder(),
            List.of(before.hash(), after.hash(), repository.prefix(), recipe, runKey(jmh))));
  }

  private List<?> runKey(JmhSettings jmh) {
    return Arrays.asList(jmh.arguments(), forks, shard, renames.applyTo(gate.options()).renames());
  }

  private int run(Versions versions, AbOptions options, JmhSettings jmh, ProcessRunner runner)
      throws IOException {
    List<BenchmarkCase> cases = new ArrayList<>(versions.before.cases());
    cases.addAll(versions.after.cases());
    jmh.arguments().requireKnownParams(cases);
    if (shard != null && cases.stream().anyMatch(BenchmarkCase::isCommand)) {
      throw new IllegalArgumentException(
          "--shard splits a jar's benchmarks, and cannot split a command");
    }
    AbRun run = new AbRun(versions.before, versions.after, options);
    output.err().println(AbReport.expectation(run.plan(), options));
    Path folder = out == null && shard != null ? SHARD_FOLDER : out;
    if (folder != null && shard != null) {
      // If this run does not finish, an earlier one's part must not be joined in its place.
      for (String side : List.of("old", "new")) {
        Files.deleteIfExists(folder.resolve(side).resolve(options.shard().fileName()));
      }
    }
    options.budgetSeconds().ifPresent(runner::stopAfter);
    AbResult result = run.run(versions.journal, output.progress());
    runner.stopAfter(Double.POSITIVE_INFINITY);

    if (result.isWhole()
        && shard == null
        && result.comparison().gate().outcome() != Gate.Outcome.FAULT) {
      // The forks are still kept, so a corrected command resumes. A shard may lack a metric.
      gate.requireMetrics(result.before(), result.after());
    }
    AbReport report = new AbReport(result, run.plan(), options, versions.journal.keeps());
    if (folder != null) {
      save(result, folder, options.shard(), report);
    }
    if (Files.exists(jmh.profiles())) {
      report.note("The output of -prof is in " + jmh.profiles() + ", by benchmark, side and fork.");
    }
    Causes causes = new Causes();
    if (!noCauses
        && versions.before instanceof JarVariant before
        && versions.after instanceof JarVariant after) {
      FlightProfiler profiler =
          new FlightProfiler(before, after, runner, run.plan().longestIteration());
      causes.find(run, result, profiler, output.progress());
    }
    output.emit(report.document(causes, output.wantsCharts()), () -> report.json(causes));
    int status =
        gate.finish(report.exitStatus(gate.strict()), report.verdict(), report.testCases());
    if (result.ending() != AbResult.RunEnd.INTERRUPTED) {
      versions.journal.clear();
    }
    return status;
  }

  /** An unfinished shard writes no file, so that joining the shards fails. */
  private void save(AbResult result, Path folder, Shard part, AbReport report) throws IOException {
    Path before = folder.resolve("old");
    Path after = folder.resolve("new");
    if (!result.isWhole()) {
      report.note("Nothing is written to " + folder + ", since the run is unfinished.");
      return;
    }
    AtomicFiles.write(before.resolve(part.fileName()), Results.toJson(result.before().results()));
    AtomicFiles.write(after.resolve(part.fileName()), Results.toJson(result.after().results()));
    StringBuilder command =
        new StringBuilder(
            "plumbline compare " + forShell(before.toString()) + " " + forShell(after.toString()));
    // Without these options, compare would reach another verdict.
    for (String option : List.of("--rename", "--threshold", "--metric")) {
      for (String value : spec.findOption(option).originalStringValues()) {
        command.append(' ').append(option).append(' ').append(forShell(value));
      }
    }
    report.note(
        shard == null
            ? "The forks are saved, and this compares them again:"
            : "This is one shard. Gather all shards' folders in one, and gate on:",
        command + (gate.strict() ? " --strict" : ""));
  }

  private static String forShell(String text) {
    return text.matches("[\\w./][\\w./=-]*") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
