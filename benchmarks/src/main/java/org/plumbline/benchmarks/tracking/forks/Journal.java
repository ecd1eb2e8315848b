package org.plumbline.benchmarks.tracking.forks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.io.AtomicFiles;
import org.plumbline.benchmarks.tracking.internal.Digests;
import org.plumbline.benchmarks.tracking.results.Results;

/**
 * Keeps the rounds of an unfinished run, so that the same command can resume it. A round is saved
 * whole or not at all, since its forks are compared as having run back to back.
 */
public final class Journal {
  /** Keeps nothing: for commands, whose code could change unseen before the next run. */
  public static final Journal NONE = new Journal(null);

  private static final ObjectMapper JSON = new ObjectMapper();

  private final @Nullable Path folder;

  private Journal(@Nullable Path folder) {
    this.folder = folder;
  }

  /**
   * Opens the journal of a run in the folder {@code state}.
   *
   * @param key all that decides the run's measurements, but for this JVM, which is added
   */
  public static Journal open(Path state, List<?> key) {
    return new Journal(
        state.resolve(Digests.of(System.getProperty("java.home") + Runtime.version() + key)));
  }

  /** Returns a kept round. A damaged file is only a round to run again. */
  public Optional<List<ForkResult>> read(String round) {
    if (folder == null) {
      return Optional.empty();
    }
    try {
      List<ForkResult> forks = new ArrayList<>();
      for (JsonNode fork : JSON.readTree(folder.resolve(Digests.of(round)).toFile())) {
        forks.add(
            new ForkResult(
                Results.parse(round, fork.path("results").asText()),
                fork.required("seconds").asDouble(),
                ""));
      }
      return forks.isEmpty() ? Optional.empty() : Optional.of(forks);
    } catch (IOException | IllegalArgumentException missingOrDamaged) {
      return Optional.empty();
    }
  }

  /** Keeps a round, unless a fork failed, whose cause may be gone by the next run. */
  public void write(String round, List<ForkResult> forks) throws IOException {
    if (folder == null || forks.stream().anyMatch(ForkResult::hasFailed)) {
      return;
    }
    if (!Files.exists(folder)) {
      AtomicFiles.write(folder.resolve(".gitignore"), "*\n");
    }
    ArrayNode all = JSON.createArrayNode();
    for (ForkResult fork : forks) {
      all.addObject().put("seconds", fork.seconds()).put("results", Results.toJson(fork.results()));
    }
    AtomicFiles.write(folder.resolve(Digests.of(round)), all.toString());
  }

  /** Tells whether an interrupted run would be resumed. */
  public boolean keeps() {
    return folder != null;
  }

  /** Forgets the run, so that the same command measures again. */
  public void clear() throws IOException {
    if (folder != null && Files.exists(folder)) {
      FileUtils.deleteDirectory(folder.toFile());
      // This fails, as it should, while the folder holds another run or anything else.
      folder.toAbsolutePath().resolveSibling("").toFile().delete();
    }
  }
}
