package org.plumbline.reports.process;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A program and all that it starts, ended together on {@link #close} or when this JVM shuts down.
 *
 * <p>A process whose parent has ended is no longer anyone's descendant. So the program gets a
 * process group of its own where {@code setsid} exists, and descendants are noted along the way.
 */
final class ProcessTree implements AutoCloseable {
  private final Set<ProcessHandle> seen = ConcurrentHashMap.newKeySet();
  private final Thread hook = new Thread(this::kill, "plumbline-program-end");
  private final Optional<Path> setsid = onPath("setsid");
  private @Nullable Process process;
  private boolean killed;

  /** Starts the program, with its standard error passed through. */
  synchronized Process start(List<String> command) throws IOException {
    List<String> line = new ArrayList<>(command);
    if (setsid.isPresent()) {
      requireExecutable(command.get(0));
      line.addAll(0, List.of(setsid.get().toString(), "--"));
    }
    Runtime.getRuntime().addShutdownHook(hook);
    process = new ProcessBuilder(line).redirectError(Redirect.INHERIT).start();
    return process;
  }

  /** Notes the present descendants, while their parents can still name them. */
  void noteDescendants() {
    if (process != null && process.isAlive()) {
      process.descendants().forEach(seen::add);
    }
  }

  @Override
  public void close() {
    kill();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      // The hook is running or has run, and finds nothing left to do.
    }
  }

  private synchronized void kill() {
    if (process == null || killed) {
      return;
    }
    killed = true;
    noteDescendants();
    // The handle's method leaves the streams alone; the process's own would wait for their locks.
    process.toHandle().destroyForcibly();
    seen.forEach(ProcessHandle::destroyForcibly);
    try {
      if (setsid.isPresent()) {
        new ProcessBuilder("/bin/sh", "-c", "kill -s KILL -- -" + process.pid())
            .redirectError(Redirect.DISCARD)
            .start()
            .waitFor(5, TimeUnit.SECONDS);
      }
      process.waitFor(5, TimeUnit.SECONDS);
    } catch (IOException noShell) {
      // Every process that could be named has been ended above.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Through setsid, a missing program would look like one that starts and fails. */
  private static void requireExecutable(String name) throws IOException {
    if (!name.contains("/")) {
      if (onPath(name).isEmpty()) {
        throw new IOException(
            "there is no such program on the PATH"
                + (Files.isRegularFile(Path.of(name)) ? "; for the file, write ./" + name : ""));
      }
    } else if (!Files.exists(Path.of(name))) {
      throw new IOException("there is no such file");
    } else if (!isProgram(Path.of(name))) {
      throw new IOException("it is not executable; put its interpreter first, such as python3");
    }
  }

  private static Optional<Path> onPath(String name) {
    return Stream.of(Objects.toString(System.getenv("PATH"), "").split(File.pathSeparator, -1))
        .map(folder -> Path.of(folder, name))
        .filter(ProcessTree::isProgram)
        .findFirst();
  }

  private static boolean isProgram(Path file) {
    return Files.isRegularFile(file) && Files.isExecutable(file);
  }
}
