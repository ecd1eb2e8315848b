package org.plumbline.benchmarks.tracking.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;

/** Makes a file appear whole or not at all, also when several machines share the folder. */
public final class WholeFiles {
  private WholeFiles() {}

  /** Writes a hidden draft beside the file and renames it. Missing folders are made. */
  public static void write(Path file, String text) throws IOException {
    Path folder = file.toAbsolutePath().resolveSibling("");
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    Path draft = folder.resolve("." + UUID.randomUUID() + ".tmp");
    try {
      Files.write(draft, text.getBytes(UTF_8), CREATE_NEW, WRITE, SYNC);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
