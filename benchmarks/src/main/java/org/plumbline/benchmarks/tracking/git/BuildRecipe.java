package org.plumbline.benchmarks.tracking.git;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.FileFilter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.filefilter.WildcardFileFilter;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.tracking.forks.CommandVariant;
import org.plumbline.benchmarks.tracking.forks.JarVariant;
import org.plumbline.benchmarks.tracking.forks.JmhSettings;
import org.plumbline.benchmarks.tracking.forks.ProcessRunner;
import org.plumbline.benchmarks.tracking.forks.ResultSource;
import org.plumbline.benchmarks.tracking.forks.Variant;

/**
 * How any revision is built and run. Commands run in, and paths start from, its worktree.
 *
 * @param build a shell command, or null if nothing needs building
 * @param jar the JMH jar that the build leaves, perhaps with * in its name; null if there is a
 *     command
 * @param command the shell command to measure; null if there is a jar
 * @param results what that command writes, or null to time it
 */
public record BuildRecipe(
    @Nullable String build,
    @Nullable String jar,
    @Nullable String command,
    @Nullable ResultSource results) {

  /** A revision does not build, or leaves nothing that can be run. */
  public static final class BuildFailure extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    /** Takes the whole message. */
    public BuildFailure(String message) {
      super(message);
    }
  }

  /** Checks that there is one thing to run, and that each revision will have its own. */
  public BuildRecipe {
    if ((jar == null) == (command == null)) {
      throw new IllegalArgumentException("give either --jar PATH or --run COMMAND");
    }
    if (jar != null && results != null) {
      throw new IllegalArgumentException("--results goes with --run, not with --jar");
    }
    if (jar != null && new File(jar).isAbsolute()) {
      throw new IllegalArgumentException(
          "--jar must be a relative path, such as target/benchmarks.jar, since each revision is"
              + " built in a folder of its own");
    }
  }

  /**
   * Checks a commit out and builds it, within so many seconds.
   *
   * @param label a word for it in the names of files
   * @throws BuildFailure if that fails
   */
  public Variant build(
      Repository repository,
      Commit commit,
      String label,
      JmhSettings jmh,
      ProcessRunner runner,
      double timeout)
      throws IOException, InterruptedException {
    Path folder = repository.checkOut(commit);
    if (!Files.isDirectory(folder)) {
      throw new BuildFailure(commit.label() + " has no folder " + repository.prefix());
    }
    if (build != null) {
      String failure = runner.run(ProcessRunner.shell(build, folder), timeout).failure();
      if (!failure.isEmpty()) {
        throw new BuildFailure("the build of " + commit.label() + " failed: " + failure);
      }
    }
    if (command != null) {
      return new CommandVariant(commit.label(), command, command, folder, results, runner);
    }
    Path built = find(folder, requireNonNull(jar), commit);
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
              + (build == null ? "; --build says how to make it" : " after its build"));
    }
    if (found.length > 1) {
      throw new BuildFailure(commit.label() + " has " + found.length + " files that match " + path);
    }
    return found[0].toPath();
  }
}
