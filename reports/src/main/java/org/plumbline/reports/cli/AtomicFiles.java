package org.plumbline.reports.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.plumbline.benchmarks.io.FileErrors;
import org.plumbline.benchmarks.tracking.internal.WholeFiles;

/**
 * Writes a UTF-8 file whole or not at all: a failure or an interruption leaves what was there.
 * Missing folders are made, a link is followed, and a replaced file keeps its permissions.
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
        fill(file, content, StandardOpenOption.APPEND);
      } else {
        WholeFiles.replace(
            Files.exists(file) ? file.toRealPath() : file,
            draft -> {
              draft.toFile().deleteOnExit();
              fill(draft, content, StandardOpenOption.CREATE_NEW);
            });
      }
    } catch (IOException e) {
      throw new IOException("cannot write " + file + ": " + FileErrors.reason(e), e);
    }
  }

  /**
   * Returns whether the path is a stream, such as a pipe or /dev/stdout, and not to be replaced.
   */
  static boolean isDevice(Path path) {
    return Files.exists(path)
        && !Files.isDirectory(path)
        && (!Files.isRegularFile(path)
            || path.startsWith("/dev/stdout")
            || path.startsWith("/dev/stderr"));
  }

  private static void fill(Path file, Content content, StandardOpenOption how) throws IOException {
    try (Writer out =
        new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(file, how), UTF_8))) {
      content.writeTo(out);
    }
  }
}
