package org.plumbline.benchmarks.tracking.git;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.FileFilter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.filefilter.WildcardFileFilter;
import org.plumbline.benchmarks.tracking.forks.CommandVariant;
import org.plumbline.benchmarks.tracking.forks.ForkLimits;
import org.plumbline.benchmarks.tracking.forks.ForkResult;
import org.plumbline.benchmarks.tracking.forks.JarVariant;
import org.plumbline.benchmarks.tracking.forks.JmhSettings;
import org.plumbline.benchmarks.tracking.forks.ProcessRunner;
import org.plumbline.benchmarks.tracking.forks.Variant;
import org.plumbline.benchmarks.tracking.git.BuildRecipe.BuildFailure;

/**
 * Builds the revisions of one run, and sees to it that each one's forks run its own code. A command
 * that ran the same code for all of them would pass every regression.
 */
public final class RevisionBuilder {
  /** A command that is still running after so many seconds has found something to run. */
  private static final double TRIAL_SECONDS = 30;

  private final BuildRecipe recipe;
  private final Repository repository;
  private final JmhSettings jmh;
  private final ProcessRunner runner;
  private final double timeout;
  private final CheckoutGuard guard;
  private boolean tried;
  private boolean buildsOverwrite;

  /** Takes the seconds that one build may take. */
  public RevisionBuilder(
      BuildRecipe recipe,
      Repository repository,
      JmhSettings jmh,
      ProcessRunner runner,
      double timeout) {
    this.recipe = recipe;
    this.repository = repository;
    this.jmh = jmh;
    this.runner = runner;
    this.timeout = timeout;
    this.guard = new CheckoutGuard(repository, runner);
  }

  /**
   * Checks a commit out and builds it.
   *
   * @param label a word for it in the names of files
   * @throws BuildFailure if that fails
   */
  public Variant build(Commit commit, String label) throws IOException, InterruptedException {
    Path folder = repository.checkOut(commit);
    if (!Files.isDirectory(folder)) {
      throw new BuildFailure(commit.label() + " has no folder " + repository.prefix());
    }
    guard.checkPaths(recipe, folder);
    runBuild(commit, folder);
    if (recipe.command() == null) {
      return jar(commit, label, folder);
    }
    guard.checkPrograms(recipe.command(), folder);
    if (!tried) {
      tried = true;
      guard.traceImports(ProcessRunner.shell(recipe.command(), folder), timeout);
      guard.checkImports(folder);
      if (recipe.build() == null) {
        requireWorktreeMatters(commit, folder);
      } else {
        // What runs without its worktree's build may run what the latest build has installed.
        buildsOverwrite = runsUnbuilt(commit);
      }
    } else {
      guard.checkImports(folder);
    }
    CommandVariant variant = command(commit, folder);
    return buildsOverwrite ? variant.preparedBy(() -> runBuild(commit, folder)) : variant;
  }

  /** Returns the seconds that the build took. */
  private double runBuild(Commit commit, Path folder) throws IOException, InterruptedException {
    String build = recipe.build();
    if (build == null) {
      return 0;
    }
    ProcessRunner.Exit exit = runner.run(ProcessRunner.shell(build, folder), timeout);
    if (!exit.failure().isEmpty()) {
      throw new BuildFailure("the build of " + commit.label() + " failed: " + exit.failure());
    }
    return exit.seconds();
  }

  private boolean runsUnbuilt(Commit commit) throws IOException, InterruptedException {
    ForkResult trial = trial(commit, repository.checkOut(commit), TRIAL_SECONDS);
    return !trial.hasFailed() || trial.seconds() >= TRIAL_SECONDS;
  }

  private CommandVariant command(Commit commit, Path folder) {
    String command = requireNonNull(recipe.command());
    return new CommandVariant(commit.label(), command, command, folder, recipe.results(), runner);
  }

  private ForkResult trial(Commit commit, Path folder, double seconds)
      throws IOException, InterruptedException {
    Variant variant = command(commit, folder);
    return variant.run(
        variant.cases().get(0), 1, new ForkLimits(Double.POSITIVE_INFINITY, seconds));
  }

  /** A pipe can hide a failure, so a timed command must also take about its usual time. */
  private void requireWorktreeMatters(Commit commit, Path folder)
      throws IOException, InterruptedException {
    ForkResult empty = trial(commit, Files.createDirectory(runner.file("empty")), timeout);
    if (!empty.hasFailed()
        && (recipe.results() != null
            || 2 * empty.seconds() > trial(commit, folder, timeout).seconds())) {
      throw new IllegalArgumentException(
          "--run works just as well in an empty folder, so every revision would run the same code."
              + " Name the revision's files by relative paths, or install it with --build");
    }
  }

  private Variant jar(Commit commit, String label, Path folder)
      throws IOException, InterruptedException {
    String jar = requireNonNull(recipe.jar());
    Path built = find(folder, jar, commit);
    if (!built.toRealPath().startsWith(runner.file("").toRealPath())) {
      throw new IllegalArgumentException(
          "--jar " + jar + " leads out of the worktree, so every revision would run the same jar");
    }
    try {
      return new JarVariant(commit.label(), label, built, folder, jmh, runner);
    } catch (IllegalArgumentException unusable) {
      throw new BuildFailure(commit.label() + ": " + unusable.getMessage());
    }
  }

  private Path find(Path folder, String path, Commit commit) {
    File wanted = new File(folder.toFile(), path);
    FileFilter named = WildcardFileFilter.builder().setWildcards(wanted.getName()).get();
    File[] found = requireNonNull(wanted.getParentFile()).listFiles(named);
    if (found == null || found.length == 0) {
      throw new BuildFailure(
          commit.label()
              + " has no "
              + path
              + (recipe.build() == null ? "; --build says how to make it" : " after its build"));
    }
    if (found.length > 1) {
      throw new BuildFailure(commit.label() + " has " + found.length + " files that match " + path);
    }
    return found[0].toPath();
  }
}
