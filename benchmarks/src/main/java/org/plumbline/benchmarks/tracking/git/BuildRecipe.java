package org.plumbline.benchmarks.tracking.git;

import java.io.File;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.tracking.forks.ResultSource;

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
}
