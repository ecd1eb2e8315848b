package org.plumbline.reports.tracking;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.tracking.ab.AbOptions;
import org.plumbline.benchmarks.tracking.ab.AbResult;
import org.plumbline.benchmarks.tracking.ab.AbRun;
import org.plumbline.benchmarks.tracking.ab.Plan;
import org.plumbline.benchmarks.tracking.results.JmhResults;
import org.plumbline.benchmarks.tracking.results.Shard;
import org.plumbline.core.internal.Require;
import org.plumbline.reports.cli.AtomicFiles;
import org.plumbline.reports.cli.Destination;
import org.plumbline.reports.cli.Environment;
import org.plumbline.reports.cli.ExitStatus;
import org.plumbline.reports.cli.OutputOptions;
import org.plumbline.reports.cli.SeedOption;
import org.plumbline.reports.document.Document;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.Section;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The {@code ab} command. */
@Command(
    name = "ab",
    modelTransformer = AbCommand.PassOn.class,
    description = {
      "Runs two JMH jars interleaved, then compares them.",
      "Forks take turns in a seeded random order, so a drifting machine slows both alike. Finished"
          + " forks are kept, and the same command resumes. Other options are passed on to JMH."
    },
    footer = {
      "%nExit status: 0 no fault, 1 a regression or a missing benchmark, 2 bad input, 3 undecided.",
      "%nExample:",
      "  plumbline ab main.jar branch.jar Parse --budget 20 -p size=1000 -prof gc"
    })
public final class AbCommand implements Callable<Integer> {
  private static final Path SHARD_FOLDER = Path.of("plumbline-ab");

  @Parameters(index = "0", paramLabel = "OLD.jar", description = "A jar with benchmarks and JMH.")
  private Path before;

  @Parameters(index = "1", paramLabel = "NEW.jar", description = "The same for the new version.")
  private Path after;

  @Parameters(
      index = "2..*",
      paramLabel = "REGEX | JMH-OPTION",
      description = "The benchmarks to run, and JMH's options, such as -wi 3 -i 5 -p size=10.")
  private List<String> jmhArguments = new ArrayList<>();

  @Option(names = "--forks", paramLabel = "N", description = "Forks a side, as -f (default: 10).")
  private @Nullable Integer forks;

  @Option(
      names = "--budget",
      paramLabel = "MINUTES",
      description =
          "If all would take longer: screen briefly, and confirm suspects on fresh forks.")
  private @Nullable Double budget;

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

  @Destination(folder = true)
  @Option(
      names = "--state",
      paramLabel = "DIR",
      description = "Where finished forks are kept (default: .plumbline-forks).")
  private Path state = Path.of(".plumbline-forks");

  @Option(names = "--fresh", description = "Run the kept forks again.")
  private boolean fresh;

  @Option(names = "--shared-machine", description = "Run even while another JMH is running.")
  private boolean sharedMachine;

  @Mixin private GateOptions gate;
  @Mixin private RenameOption renames;
  @Mixin private SeedOption seed;
  @Mixin private OutputOptions output;
  @Spec private CommandSpec spec;

  /** Lets JMH's options through, in their order. */
  static final class PassOn implements IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec spec) {
      spec.parser().unmatchedOptionsArePositionalParams(true);
      return spec;
    }
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    AbOptions options = options();
    Plan plan;
    AbResult result;
    try (AbRun run = AbRun.prepare(before, after, options)) {
      plan = run.plan();
      output.err().println(expectation(plan, run.secondsLeft()) + " " + describe(plan));
      result = run.run(output.progress());
    }
    Path folder = out == null && shard != null ? SHARD_FOLDER : out;
    if (folder != null) {
      String name = options.shard().fileName();
      AtomicFiles.write(
          folder.resolve("old").resolve(name), JmhResults.toJson(result.before().results()));
      AtomicFiles.write(
          folder.resolve("new").resolve(name), JmhResults.toJson(result.after().results()));
    }
    ComparisonReport report =
        new ComparisonReport(before.toString(), after.toString(), result.comparison());
    List<Section> sections = new ArrayList<>(report.sections(output.wantsCharts()));
    sections.add(1, runSection(plan, result, folder));
    sections.add(Environment.current().section(seed.value()).build());
    output.emit(
        new Document("Interleaved comparison", report.tone(), report.verdict(), sections),
        () ->
            report
                .json()
                .put("seed", seed.value())
                .put("forksRun", result.forks() - result.reusedForks())
                .put("forksReused", result.reusedForks())
                .put("screeningForks", plan.screeningForks()));
    // A matrix may have more jobs than the suite has benchmarks.
    return plan.benchmarks() == 0 ? ExitStatus.OK : report.exitStatus(gate.strict());
  }

  private AbOptions options() {
    AbOptions.Builder options =
        AbOptions.builder(state)
            .jmhArguments(jmhArguments)
            .seed(seed.value())
            .fresh(fresh)
            .sharedMachine(sharedMachine)
            .comparison(renames.applyTo(gate.options()));
    if (forks != null) {
      options.forks(forks);
    }
    if (budget != null) {
      options.budgetSeconds(60 * Require.positive("--budget", budget));
    }
    if (shard != null) {
      options.shard(Shard.parse(shard));
    }
    return options.build();
  }

  private String expectation(Plan plan, double seconds) {
    boolean over = budget != null && plan.seconds() > 60 * budget;
    return "Expected time: about "
        + (seconds < 60 ? (long) Math.ceil(seconds) + " s" : Numbers.duration(seconds))
        + (plan.screens() ? "" : ", plus any setup code")
        + (over ? ", which is over the budget." : ".");
  }

  private static String describe(Plan plan) {
    String benchmarks = Numbers.count(plan.benchmarks(), "benchmark");
    if (!plan.screens()) {
      return benchmarks + ", " + plan.forks() + " forks a side.";
    }
    return benchmarks
        + " screened with up to "
        + Numbers.count(plan.screeningForks(), "fork")
        + " a side, and the suspects confirmed with "
        + plan.forks()
        + " fresh ones."
        + (Double.isFinite(plan.longestIteration())
            ? " Iterations, warm-up too, are cut to "
                + Numbers.duration(plan.longestIteration())
                + " at most."
            : "");
  }

  private Section runSection(Plan plan, AbResult result, @Nullable Path folder) {
    Section.Builder section = Section.builder("The run").paragraph(describe(plan));
    if (result.reusedForks() > 0) {
      section.paragraph(
          result.reusedForks()
              + " of the "
              + result.forks()
              + " forks were resumed from an earlier run, in "
              + state
              + "; --fresh runs them again.");
    }
    if (folder != null) {
      section
          .paragraph(
              shard == null
                  ? "The forks are saved, and this compares them again:"
                  : "This is one shard, corrected for its own benchmarks only. Gather all shards'"
                      + " folders in one, and gate on:")
          .code(
              "plumbline compare "
                  + quoted(folder.resolve("old").toString())
                  + " "
                  + quoted(folder.resolve("new").toString())
                  + decidingOptions());
    }
    return section.build();
  }

  /** Returns the options, as given, without which compare would reach another verdict. */
  private String decidingOptions() {
    StringBuilder words = new StringBuilder();
    for (String option : List.of("--rename", "--threshold")) {
      for (String value : spec.findOption(option).originalStringValues()) {
        words.append(' ').append(option).append(' ').append(quoted(value));
      }
    }
    return words + (gate.strict() ? " --strict" : "");
  }

  private static String quoted(String text) {
    return text.matches("[\\w./][\\w./=-]*") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
