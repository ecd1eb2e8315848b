package org.plumbline.benchmarks.tracking.forks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.input.ReversedLinesFileReader;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.SystemUtils;
import org.plumbline.benchmarks.io.ProcessTree;

/**
 * A temporary folder, and programs run one at a time.
 *
 * <p>When the JVM is told to end, as by Ctrl-C, the running program is ended and {@link #run}
 * throws InterruptedException. The JVM then waits for {@link #close}, so the caller can still
 * report what it has and clean up.
 */
public final class ProcessRunner implements AutoCloseable {
  private static final int SECONDS_TO_CLEAN_UP = 60;
  private static final int ENDED_BY_CTRL_C = 130;
  private static final int LINES_SEARCHED = 2000;
  private static final Pattern TELLING =
      Pattern.compile("(?i)exception|error|unrecognized|fail.*\\w ");

  private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]*m");

  /** Git sets these for its hooks, and they would lead a program to the user's own checkout. */
  private static final List<String> GIT_PLACES =
      List.of("GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE");

  /** The time that {@link #stopAfter} allowed is over. */
  public static final class OutOfTimeException extends InterruptedException {
    private static final long serialVersionUID = 1;
  }

  /**
   * How a program ended.
   *
   * @param failure why it failed, or an empty string
   */
  public record Exit(double seconds, String failure) {}

  private final Path folder;
  private final CountDownLatch closed = new CountDownLatch(1);
  private final Thread hook = new Thread(this::awaitClose, "plumbline-clean-up");
  private double deadline = Double.POSITIVE_INFINITY;

  /** Makes the folder. */
  public ProcessRunner() throws IOException {
    folder = Files.createTempDirectory("plumbline-ab");
    Runtime.getRuntime().addShutdownHook(hook);
  }

  /** Returns a user's command, to be run by this system's shell in a folder. */
  public static ProcessBuilder shell(String command, Path directory) {
    List<String> words =
        SystemUtils.IS_OS_WINDOWS
            ? List.of("cmd.exe", "/c", command)
            : List.of("/bin/sh", "-c", command);
    return new ProcessBuilder(words).directory(directory.toAbsolutePath().toFile());
  }

  /** Makes a program find its git repository by its working folder alone. */
  public static ProcessBuilder withoutGitPlaces(ProcessBuilder program) {
    GIT_PLACES.forEach(program.environment()::remove);
    return program;
  }

  /** Returns a place in the temporary folder. */
  public Path file(String name) {
    return folder.resolve(name);
  }

  /** Returns the file with what the last program printed. */
  public Path log() {
    return file("log");
  }

  /** Ends whatever is still running, or is started, so many seconds from now. */
  public void stopAfter(double seconds) {
    deadline = now() + seconds;
  }

  /** Runs a program for at most so many seconds. Output that is not redirected goes to the log. */
  public Exit run(ProcessBuilder program, double limit) throws IOException, InterruptedException {
    if (program.redirectOutput().equals(Redirect.PIPE)) {
      program.redirectErrorStream(true).redirectOutput(log().toFile());
    } else {
      program.redirectError(log().toFile());
    }
    requireTime();
    try (ProcessTree tree = new ProcessTree()) {
      double start = now();
      Process process = tree.start(withoutGitPlaces(program));
      process.getOutputStream().close();
      long nanos = (long) (1e9 * Math.min(limit, deadline - start));
      boolean ended = process.waitFor(nanos, TimeUnit.NANOSECONDS);
      double seconds = now() - start;
      if (ended && process.exitValue() == 0) {
        return new Exit(seconds, "");
      }
      if (ended && process.exitValue() == ENDED_BY_CTRL_C) {
        // Without setsid, Ctrl-C reaches the program too, perhaps before this JVM.
        Thread.sleep(500);
      }
      requireTime();
      return new Exit(
          seconds,
          ended
              ? "it ended with status " + process.exitValue() + ": " + cause()
              : "it was stopped after " + Math.round(seconds) + " s; --timeout allows it longer");
    } catch (IllegalStateException refusedHook) {
      requireTime();
      throw refusedHook;
    }
  }

  /** Returns the lines of the log that best say why a program failed. */
  String cause() throws IOException {
    List<String> lines = new ArrayList<>(tail());
    Collections.reverse(lines);
    lines.replaceAll(line -> COLOUR.matcher(line).replaceAll("").strip());
    lines.removeIf(line -> line.isEmpty() || line.startsWith("#") || line.startsWith("at "));
    List<String> telling = lines.stream().filter(TELLING.asPredicate()).limit(2).toList();
    String last = lines.isEmpty() ? "it printed no message" : lines.get(lines.size() - 1);
    return StringUtils.abbreviate(telling.isEmpty() ? last : String.join(" ", telling), 400);
  }

  /** Returns the end of the log, the last line first. */
  List<String> tail() throws IOException {
    try (ReversedLinesFileReader log =
        ReversedLinesFileReader.builder().setPath(log()).setCharset(UTF_8).get()) {
      return log.readLines(LINES_SEARCHED);
    }
  }

  /**
   * Throws if the JVM is ending or the time is over, since a program's failure is then no fault.
   */
  public void requireTime() throws InterruptedException {
    if (isEnding()) {
      throw new InterruptedException();
    }
    if (now() >= deadline) {
      throw new OutOfTimeException();
    }
  }

  @Override
  public void close() {
    FileUtils.deleteQuietly(folder.toFile());
    closed.countDown();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException ending) {
      // The hook is running, and the latch has just released it.
    }
  }

  /** The JVM tells that it is ending only by refusing changes to its hooks. */
  private static boolean isEnding() {
    try {
      Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
      return false;
    } catch (IllegalStateException ending) {
      return true;
    }
  }

  private void awaitClose() {
    try {
      closed.await(SECONDS_TO_CLEAN_UP, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static double now() {
    return System.nanoTime() / 1e9;
  }
}
