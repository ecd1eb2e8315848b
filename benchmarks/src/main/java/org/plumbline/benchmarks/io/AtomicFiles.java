package org.plumbline.benchmarks.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;

/**
 * Writes a UTF-8 file whole or not at all: a failure or an interruption leaves what was there, also
 * when several machines share the folder. Missing folders are made, a link is followed, a replaced
 * file keeps its permissions, and a failure names the file.
 */
public final class AtomicFiles {
  /** Produces a file's text. */
  @FunctionalInterface
  public interface Content {
    /** Writes the text. Closing the writer is allowed, but not needed. */
    void writeTo(Writer out) throws IOException;
  }

  private AtomicFiles() {}

  /** Replaces the file with the text. */
  public static void write(Path file, String text) throws IOException {
    write(file, out -> out.write(text));
  }

  /** Replaces the file with what the content writes. */
  public static void write(Path file, Content content) throws IOException {
    try {
      if (isDevice(file)) {
        fill(file, content, APPEND);
      } else {
        replace(Files.exists(file) ? file.toRealPath() : file, content);
      }
    } catch (IOException e) {
      throw named(file, e);
    } catch (RuntimeException e) {
      // Template and CSV libraries wrap their writer's failure.
      if (e.getCause() instanceof IOException cause) {
        throw named(file, cause);
      }
      throw e;
    }
  }

  private static IOException named(Path file, IOException failure) {
    return new IOException("cannot write " + file + ": " + FileErrors.reason(failure), failure);
  }

  /** Returns whether the path is a stream, such as a pipe, and not to be replaced. */
  public static boolean isDevice(Path path) {
    return Files.exists(path)
        && !Files.isDirectory(path)
        && (!Files.isRegularFile(path)
            || path.startsWith("/dev/stdout")
            || path.startsWith("/dev/stderr"));
  }

  private static void replace(Path file, Content content) throws IOException {
    Path folder = file.toAbsolutePath().resolveSibling("");
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    // Files.createTempFile would make the result readable by its owner alone.
    Path draft = folder.resolve(".plumbline-" + UUID.randomUUID() + ".tmp");
    try {
      draft.toFile().deleteOnExit();
    } catch (IllegalStateException shuttingDown) {
      // An interrupted run is saving what it has, and the JVM waits for it.
    }
    try {
      fill(draft, content, CREATE_NEW);
      try (FileChannel written = FileChannel.open(draft, WRITE)) {
        written.force(true);
      }
      PosixFileAttributeView old = Files.getFileAttributeView(file, PosixFileAttributeView.class);
      if (old != null && Files.exists(file)) {
        Files.setPosixFilePermissions(draft, old.readAttributes().permissions());
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static void fill(Path file, Content content, OpenOption how) throws IOException {
    try (Writer out =
        new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(file, how), UTF_8))) {
      content.writeTo(out);
    }
  }
}
