package org.plumbline.benchmarks.io;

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
public final class ProcessTree implements AutoCloseable {
  private final Set<ProcessHandle> seen = ConcurrentHashMap.newKeySet();
  private final Thread hook = new Thread(this::kill, "plumbline-program-end");
  private final Optional<File> setsid = onPath("setsid");
  private @Nullable Process process;
  private boolean killed;

  /** Starts the one program of this tree. */
  public synchronized Process start(ProcessBuilder program) throws IOException {
    List<String> command = program.command();
    List<String> line = new ArrayList<>(command);
    if (setsid.isPresent()) {
      requireExecutable(command.get(0), program.directory());
      line.addAll(0, List.of(setsid.get().toString(), "--"));
    }
    Runtime.getRuntime().addShutdownHook(hook);
    try {
      process = program.command(line).start();
    } finally {
      program.command(command);
    }
    return process;
  }

  /** Notes the present descendants, while their parents can still name them. */
  public void noteDescendants() {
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
  private static void requireExecutable(String name, @Nullable File folder) throws IOException {
    Path file = folder == null ? Path.of(name) : folder.toPath().resolve(name);
    if (!name.contains("/")) {
      if (onPath(name).isEmpty()) {
        throw new IOException(
            "there is no such program on the PATH"
                + (Files.isRegularFile(file) ? "; for the file, write ./" + name : ""));
      }
    } else if (!Files.exists(file)) {
      throw new IOException("there is no such file");
    } else if (!isProgram(file.toFile())) {
      throw new IOException("it is not executable; put its interpreter first, such as python3");
    }
  }

  /** Uses File, since Path throws at the quotes that an entry of Windows' PATH may have. */
  private static Optional<File> onPath(String name) {
    return Stream.of(Objects.toString(System.getenv("PATH"), "").split(File.pathSeparator, -1))
        .map(folder -> new File(folder.isEmpty() ? "." : folder, name))
        .filter(ProcessTree::isProgram)
        .findFirst();
  }

  private static boolean isProgram(File file) {
    return file.isFile() && file.canExecute();
  }
}
