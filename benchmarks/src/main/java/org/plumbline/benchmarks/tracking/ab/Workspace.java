package org.plumbline.benchmarks.tracking.ab;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A temporary folder, and child JVMs run one at a time. Closing it, or the end of this JVM, ends
 * the child with all that it forked and removes the folder.
 */
final class Workspace implements AutoCloseable {
  private static final Pattern TELLING =
      Pattern.compile("(?i)exception|error|unrecognized|fail.*\\w ");

  private final Path folder;
  private final Thread hook = new Thread(this::end, "plumbline-ab-cleanup");
  private @Nullable Process child;
  private boolean ended;

  Workspace() throws IOException {
    folder = Files.createTempDirectory("plumbline-ab");
    Runtime.getRuntime().addShutdownHook(hook);
  }

  Path file(String name) {
    return folder.resolve(name);
  }

  /** Runs the {@code java} of this JVM with the arguments, and returns its exit status. */
  int java(List<String> arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(arguments);
    Process process = start(command);
    try {
      process.getOutputStream().close();
      int status = process.waitFor();
      requireOpen();
      return status;
    } finally {
      kill(process);
    }
  }

  /** Returns all that the last child printed. */
  String log() throws IOException {
    return new String(Files.readAllBytes(file("log")), UTF_8);
  }

  /** Returns the line of the log that best says why the child failed. */
  String cause() throws IOException {
    List<String> lines =
        log()
            .lines()
            .map(String::strip)
            .filter(line -> !line.isEmpty() && !line.startsWith("#"))
            .toList();
    return lines.stream()
        .filter(TELLING.asPredicate())
        .findFirst()
        .orElse(lines.isEmpty() ? "it printed nothing" : lines.get(lines.size() - 1));
  }

  @Override
  public void close() {
    end();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      // The hook is running, and finds nothing left to do.
    }
  }

  private synchronized Process start(List<String> command)
      throws IOException, InterruptedException {
    requireOpen();
    child =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(file("log").toFile())
            .start();
    return child;
  }

  private synchronized void requireOpen() throws InterruptedException {
    if (ended) {
      throw new InterruptedException();
    }
  }

  private synchronized void end() {
    if (ended) {
      return;
    }
    ended = true;
    if (child != null) {
      kill(child);
    }
    try (Stream<Path> files = Files.walk(folder)) {
      files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Lists the forks first, since they cannot be found once their parent is gone. */
  private static void kill(Process process) {
    if (process.isAlive()) {
      List<ProcessHandle> forks = process.descendants().toList();
      process.destroyForcibly();
      forks.forEach(ProcessHandle::destroyForcibly);
      process.onExit().join();
    }
  }
}
