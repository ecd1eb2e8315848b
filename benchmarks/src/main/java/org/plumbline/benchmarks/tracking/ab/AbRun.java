package org.plumbline.benchmarks.tracking.ab;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.plumbline.benchmarks.tracking.ab.ForkRunner.Slot;
import org.plumbline.benchmarks.tracking.ab.JarRunner.Jar;
import org.plumbline.benchmarks.tracking.ab.Job.Side;
import org.plumbline.benchmarks.tracking.compare.CompareOptions;
import org.plumbline.benchmarks.tracking.compare.Comparison;
import org.plumbline.benchmarks.tracking.internal.Names;
import org.plumbline.benchmarks.tracking.internal.WholeFiles;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.ResultSet;
import org.plumbline.benchmarks.tracking.results.Shard;
import org.plumbline.core.Progress;

/**
 * Two JMH jars, run fork by fork in turns on this JVM's {@code java}, and compared in pairs.
 *
 * <pre>{@code
 * try (AbRun run = AbRun.prepare(oldJar, newJar, AbOptions.builder(state).build())) {
 *   double expected = run.plan().seconds();
 *   Comparison verdicts = run.run(Progress.NONE).comparison();
 * }
 * }</pre>
 *
 * <p>Interrupting the thread, or ending the JVM, ends the running fork. Finished forks are kept, so
 * the same call resumes.
 */
public final class AbRun implements AutoCloseable {
  private final Jar before;
  private final Jar after;
  private final AbOptions options;
  private final Workspace workspace;
  private final List<Job> jobs;
  private final CompareOptions comparison;
  private final Plan plan;
  private final JarRunner runner;

  private AbRun(Jar before, Jar after, AbOptions options, Workspace workspace, List<Job> all) {
    this.before = before;
    this.after = after;
    this.options = options;
    this.workspace = workspace;
    List<Job> wanted = new ArrayList<>(all);
    List<Pattern> unused = new ArrayList<>();
    for (Pattern pattern : options.comparison().ignored()) {
      Predicate<Job> matches =
          job -> job.cases().values().stream().anyMatch(c -> Names.matches(pattern, c.id()));
      wanted.removeIf(matches);
      if (all.stream().noneMatch(matches)) {
        unused.add(pattern);
      }
    }
    if (wanted.stream().noneMatch(Job::inBoth)) {
      throw new IllegalArgumentException(
          all.isEmpty()
              ? "no benchmark in " + before.path() + " or " + after.path() + " matches the pattern"
              : before.path()
                  + " and "
                  + after.path()
                  + " have no benchmark in common that is selected; --rename OLD=NEW pairs up"
                  + " names");
    }
    Shard shard = options.shard();
    this.jobs =
        IntStream.range(0, wanted.size())
            .filter(k -> k % shard.count() == shard.index() - 1)
            .mapToObj(wanted::get)
            .toList();
    this.comparison = options.comparison().withIgnored(unused);
    this.plan = Plan.of(jobs, options.forks(), options.budgetSeconds());
    this.runner = new JarRunner(before, after, options, plan.longestIteration(), workspace);
  }

  /** Checks the jars and the options, and plans the run, which takes a second or two. */
  public static AbRun prepare(Path oldJar, Path newJar, AbOptions options)
      throws IOException, InterruptedException {
    Jar before = Jar.of(oldJar);
    Jar after = Jar.of(newJar);
    JmhArguments arguments = JmhArguments.parse(options.jmhArguments());
    Workspace workspace = new Workspace();
    try {
      Map<BenchmarkId, Case> old = Catalog.of(oldJar, arguments, workspace);
      Map<BenchmarkId, Case> now =
          before.hash().equals(after.hash()) ? old : Catalog.of(newJar, arguments, workspace);
      List<Job> jobs = Job.of(old, now, options.comparison().renames());
      arguments.requireKnownParams(jobs);
      return new AbRun(before, after, options, workspace, jobs);
    } catch (IOException | InterruptedException | RuntimeException e) {
      workspace.close();
      throw e;
    }
  }

  /** Returns how the run will spend its time. */
  public Plan plan() {
    return plan;
  }

  /** Returns the expected time less that of the forks kept from an earlier run. */
  public double secondsLeft() {
    double left = plan.seconds();
    for (Job job : jobs) {
      for (Map.Entry<Side, Case> side : job.cases().entrySet()) {
        long kept =
            kept(job, side.getKey(), true, plan.screeningForks())
                + kept(job, side.getKey(), false, plan.forks());
        left -= kept * side.getValue().seconds(plan.longestIteration());
      }
    }
    return left < 1e-6 ? 0 : left;
  }

  /** Runs the forks that are not kept yet. A benchmark that fails in the new jar is missing. */
  public AbResult run(Progress progress) throws IOException, InterruptedException {
    if (!Files.exists(options.state())) {
      WholeFiles.write(options.state().resolve(".gitignore"), "*\n");
    }
    Interleaver interleaver = new Interleaver(plan, runner, options.seed(), progress);
    List<Tally> tallies = interleaver.run(jobs);
    ResultSet old = results(tallies, Side.OLD, before);
    ResultSet now = results(tallies, Side.NEW, after);
    if (old.results().isEmpty() && now.results().isEmpty() && !jobs.isEmpty()) {
      List<String> causes = now.warnings().isEmpty() ? old.warnings() : now.warnings();
      throw new IllegalArgumentException("no benchmark ran. " + causes.get(0));
    }
    return new AbResult(
        old, now, Comparison.of(old, now, comparison), interleaver.forks(), interleaver.reused());
  }

  @Override
  public void close() {
    workspace.close();
  }

  private long kept(Job job, Side side, boolean screening, int rounds) {
    return IntStream.range(0, rounds)
        .takeWhile(round -> runner.has(new Slot(job, side, screening, round)))
        .count();
  }

  private static ResultSet results(List<Tally> tallies, Side side, Jar jar) {
    ResultSet merged =
        ResultSet.of(
            jar.path().toString(),
            tallies.stream().flatMap(tally -> tally.results(side).stream()).toList());
    List<String> warnings = new ArrayList<>();
    for (Tally tally : tallies) {
      String failure = tally.failures().get(side);
      if (failure != null) {
        warnings.add(tally.job().id().label() + " failed in " + jar.path() + ": " + failure);
      }
    }
    warnings.addAll(merged.warnings());
    return new ResultSet(merged.source(), merged.results(), warnings);
  }
}
