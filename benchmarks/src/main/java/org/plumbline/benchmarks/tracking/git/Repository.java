package org.plumbline.benchmarks.tracking.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.plumbline.benchmarks.io.Excerpts;
import org.plumbline.benchmarks.tracking.forks.ProcessRunner;

/**
 * A user's git repository, through the {@code git} command and never through a shell. It is only
 * read, but for the temporary worktrees, which {@link #close} removes.
 */
public final class Repository implements AutoCloseable {
  private static final String FORMAT = "--format=%H%x00%P%x00%an%x00%s";

  private final Path directory;
  private final ProcessRunner runner;
  private final String prefix;
  private final Optional<Path> checkout;
  private final List<Path> worktrees = new ArrayList<>();

  private record GitReply(boolean succeeded, String output, String error) {}

  /** Opens the repository that holds the folder. Worktrees go into the runner's folder. */
  public Repository(Path directory, ProcessRunner runner) throws IOException, InterruptedException {
    this.directory = directory;
    this.runner = runner;
    this.prefix = StringUtils.chomp(require("rev-parse", "--show-prefix"));
    GitReply top = git("rev-parse", "--show-toplevel");
    this.checkout =
        top.succeeded
            ? Optional.of(Path.of(StringUtils.chomp(top.output)).toRealPath())
            : Optional.empty();
  }

  /** Returns the commit that a revision names. */
  public Commit resolve(String revision) throws IOException, InterruptedException {
    // Two steps, since a suffix would become part of a revision such as ":/text".
    GitReply named = git("rev-parse", "--verify", "--quiet", "--end-of-options", revision);
    String hash = named.output.strip();
    List<Commit> found =
        named.succeeded && hash.matches("\\p{XDigit}+") ? log("-1", hash) : List.of();
    if (found.isEmpty()) {
      runner.requireTime();
      throw new IllegalArgumentException(
          "git knows no commit " + Excerpts.quote(revision) + shallowHint());
    }
    return found.get(0);
  }

  /**
   * Returns a chain of commits from the first to the last, each a parent of the next. It keeps to
   * first parents where it can, so that a merged branch is one step.
   */
  public List<Commit> chain(Commit first, Commit last) throws IOException, InterruptedException {
    Map<String, Commit> between = new HashMap<>();
    log("--ancestry-path", first.hash() + ".." + last.hash())
        .forEach(commit -> between.put(commit.hash(), commit));
    if (between.isEmpty()) {
      throw new IllegalArgumentException(
          "the good commit, "
              + first.label()
              + ", must be an ancestor of the bad one, "
              + last.label()
              + shallowHint());
    }
    between.put(first.hash(), first);
    List<Commit> chain = new ArrayList<>(List.of(last));
    for (Commit at = last; !at.hash().equals(first.hash()); chain.add(at)) {
      at =
          at.parents().stream()
              .map(between::get)
              .filter(Objects::nonNull)
              .findFirst()
              .orElseThrow();
    }
    Collections.reverse(chain);
    return chain;
  }

  /** Tells whether the user's checkout is at this commit, with changes that are not committed. */
  public boolean hasChangesOn(Commit commit) throws IOException, InterruptedException {
    return git("rev-parse", "HEAD").output.strip().equals(commit.hash())
        && !git("status", "--porcelain", "--untracked-files=no").output.isBlank();
  }

  /** Returns git's own folder, where files stay out of the user's checkout. */
  public Path gitFolder() throws IOException, InterruptedException {
    return Path.of(StringUtils.chomp(require("rev-parse", "--absolute-git-dir")));
  }

  /** Returns the opened folder's path within the repository. */
  public String prefix() {
    return prefix;
  }

  /** Returns the real path of the user's checkout; a bare repository has none. */
  Optional<Path> checkout() {
    return checkout;
  }

  /** Tells whether a path in the checkout is, or holds, a file under version control. */
  boolean tracks(Path path) throws IOException, InterruptedException {
    return !git("ls-files", "--", ":(literal)" + path).output.isEmpty();
  }

  /** Checks a commit out in a new worktree, and returns the opened folder's counterpart there. */
  Path checkOut(Commit commit) throws IOException, InterruptedException {
    // Names of one length, since a program's speed can depend on the size of its environment.
    Path root =
        runner.file(String.format(Locale.ROOT, "%s-%04d", commit.shortHash(), worktrees.size()));
    worktrees.add(root);
    require("worktree", "add", "--quiet", "--detach", root.toString(), commit.hash());
    return root.resolve(prefix);
  }

  @Override
  public void close() throws IOException, InterruptedException {
    for (Path root : worktrees) {
      // Git refuses a worktree that a build has damaged, but forgets one that is gone.
      FileUtils.deleteQuietly(root.toFile());
      git("worktree", "remove", "--force", "--force", root.toString());
    }
    worktrees.clear();
  }

  private List<Commit> log(String option, String range) throws IOException, InterruptedException {
    String lines =
        require("log", "--no-show-signature", "--encoding=UTF-8", FORMAT, option, range, "--");
    List<Commit> commits = new ArrayList<>();
    for (String line : StringUtils.split(lines, '\n')) {
      String[] parts = line.split("\0", 4);
      commits.add(new Commit(parts[0], List.of(StringUtils.split(parts[1])), parts[2], parts[3]));
    }
    return commits;
  }

  private String shallowHint() throws IOException, InterruptedException {
    return git("rev-parse", "--is-shallow-repository").output.startsWith("true")
        ? ". This clone is shallow; 'git fetch --unshallow' gets its history"
        : "";
  }

  private String require(String... arguments) throws IOException, InterruptedException {
    GitReply reply = git(arguments);
    if (!reply.succeeded) {
      runner.requireTime();
      throw new IllegalArgumentException("git says: " + reply.error.strip());
    }
    return reply.output;
  }

  /** Starts git by itself, since it must also run while the JVM ends. The user's hooks stay off. */
  private GitReply git(String... arguments) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(List.of("git", "--no-optional-locks", "-C", directory.toString()));
    command.addAll(List.of("-c", "core.hooksPath=" + runner.file("no-hooks")));
    command.addAll(List.of(arguments));
    Path errors = runner.file("git-errors");
    Process process =
        ProcessRunner.withoutGitPlaces(new ProcessBuilder(command))
            .redirectError(errors.toFile())
            .start();
    process.getOutputStream().close();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new GitReply(
        process.waitFor() == 0, output, new String(Files.readAllBytes(errors), UTF_8));
  }
}
