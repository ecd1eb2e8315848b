package org.plumbline.reports.fit;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.plumbline.benchmarks.io.TextFiles;
import org.plumbline.core.train.Model;

/** Loads a model, and names its file in every refusal. */
final class ModelFiles {
  /** Ten times the size of the largest model that {@code fit} writes. */
  private static final long MAX_BYTES = 50_000_000;

  private ModelFiles() {}

  static Model read(Path file) throws IOException {
    if (Files.size(file) > MAX_BYTES) {
      throw refusal(file, "a model may have at most 50 MB");
    }
    try (Reader json = TextFiles.open(file)) {
      return Model.read(json);
    } catch (IllegalArgumentException e) {
      throw refusal(file, String.valueOf(e.getMessage()));
    }
  }

  private static IllegalArgumentException refusal(Path file, String cause) {
    return new IllegalArgumentException(file + " cannot be read as a model: " + cause);
  }
}
