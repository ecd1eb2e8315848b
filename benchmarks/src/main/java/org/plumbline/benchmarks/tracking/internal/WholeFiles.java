package org.plumbline.benchmarks.tracking.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;

/** Makes a file appear whole or not at all, also when several machines share the folder. */
public final class WholeFiles {
  /** Fills a file that does not exist yet. */
  @FunctionalInterface
  public interface Draft {
    /** Creates the file, with all of its content. */
    void writeTo(Path draft) throws IOException;
  }

  private WholeFiles() {}

  /** Replaces the file with the text, in UTF-8. */
  public static void write(Path file, String text) throws IOException {
    replace(file, draft -> Files.write(draft, text.getBytes(UTF_8), CREATE_NEW));
  }

  /**
   * Writes a hidden draft beside the file and renames it. Missing folders are made, and a replaced
   * file keeps its permissions.
   */
  public static void replace(Path file, Draft content) throws IOException {
    Path folder = file.toAbsolutePath().resolveSibling("");
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    // Files.createTempFile would make the result readable by its owner alone.
    Path draft = folder.resolve(".plumbline-" + UUID.randomUUID() + ".tmp");
    try {
      content.writeTo(draft);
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
}
