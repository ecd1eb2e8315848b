package org.plumbline.reports.ab;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import org.plumbline.benchmarks.tracking.ab.AbOptions;
import org.plumbline.benchmarks.tracking.ab.AbResult;
import org.plumbline.benchmarks.tracking.bisect.BisectResult;
import org.plumbline.benchmarks.tracking.bisect.BisectRun;
import org.plumbline.benchmarks.tracking.forks.JmhArguments;
import org.plumbline.benchmarks.tracking.forks.JmhSettings;
import org.plumbline.benchmarks.tracking.forks.Journal;
import org.plumbline.benchmarks.tracking.forks.ProcessRunner;
import org.plumbline.benchmarks.tracking.forks.Variant;
import org.plumbline.benchmarks.tracking.git.BuildRecipe;
import org.plumbline.benchmarks.tracking.git.Commit;
import org.plumbline.benchmarks.tracking.git.Repository;
import org.plumbline.benchmarks.tracking.git.RevisionBuilder;
import org.plumbline.benchmarks.tracking.results.Shard;
import org.plumbline.reports.cli.OutputOptions;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.tracking.GateOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The {@code bisect} command. */
@Command(
    name = "bisect",
    description = {
      "Finds the commit that made a benchmark slower.",
      "Commits are built in temporary worktrees and run in turns, for longer where they are close."
          + " An interrupted search resumes. Other options are passed on to JMH."
    },
    footer = {
      "%nExit status: 0 BAD is no slower, 1 a commit is named, 2 bad input, 3 a range, or undecided.",
      "%nExample:",
      "  plumbline bisect v1.4 main --build 'mvn -q package' --jar target/benchmarks.jar Parse"
    })
public final class BisectCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "GOOD", description = "A revision that is fast.")
  private String good;

  @Parameters(index = "1", paramLabel = "BAD", description = "A later one that is slow.")
  private String bad;

  @Parameters(
      index = "2..*",
      paramLabel = "REGEX | JMH-OPTION",
      description = "The benchmarks to run, and JMH's options.")
  private List<String> words = new ArrayList<>();

  @Mixin private ForkOptions running;
  @Mixin private GateOptions gate;
  @Mixin private OutputOptions output;

  @Override
  public Integer call() throws IOException {
    JmhArguments arguments = JmhArguments.parse(words);
    if (arguments.forks().isPresent()) {
      throw new IllegalArgumentException(
          "bisect chooses the number of forks, so -f cannot be used");
    }
    AbOptions options = running.options(OptionalInt.empty(), Shard.WHOLE, gate.options());
    BuildRecipe recipe = running.recipe(arguments);
    JmhSettings jmh = running.jmh(arguments, Path.of("plumbline-profiles"));
    return ForkOptions.withRunner(
        output,
        runner -> {
          try (Repository repository = running.open(runner)) {
            return run(repository, recipe, jmh, options, runner);
          }
        });
  }

  private int run(
      Repository repository,
      BuildRecipe recipe,
      JmhSettings jmh,
      AbOptions options,
      ProcessRunner runner)
      throws IOException, InterruptedException {
    Commit first = repository.resolve(good);
    Commit last = repository.resolve(bad);
    List<Commit> chain = repository.chain(first, last);
    Journal journal =
        running.journal(
            repository.gitFolder(),
            List.of(
                "bisect", first.hash(), last.hash(), repository.prefix(), recipe, jmh.arguments()));
    output.err().println("Searching " + Numbers.count(chain.size() - 1, "commit") + ".");
    RevisionBuilder revisions = running.builder(recipe, repository, jmh, runner);
    BisectRun.CommitBuilder builder =
        commit -> {
          output.err().println("Building " + commit.label() + ".");
          Variant built = revisions.build(commit, commit.shortHash());
          if (commit.equals(last)) {
            jmh.arguments().requireKnownParams(built.cases());
            options.budgetSeconds().ifPresent(runner::stopAfter);
          }
          return built;
        };
    BisectResult result = new BisectRun(chain, builder, options, journal, output.progress()).run();
    BisectReport report = new BisectReport(result, first, last);
    output.emit(report.document(options.seed()), report::json);
    int status = gate.finish(report.exitStatus(), report.verdict(), List.of());
    if (result.ending() != AbResult.RunEnd.INTERRUPTED) {
      journal.clear();
    }
    return status;
  }
}
