package org.plumbline.benchmarks.tracking.results;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.plumbline.benchmarks.io.TextFiles;

/** Finds and opens the files of one version, and merges what a reader makes of each. */
final class ResultFolder {

  private static final Pattern JSON_NAME = Pattern.compile("(?is).*\\.json");
  private static final Pattern SUMMARY_NAME = Pattern.compile("(?is).*\\.(s?csv|te?xt)");

  private ResultFolder() {}

  /** A folder's CSV and text files are read only when it has no JSON, which they usually repeat. */
  static ResultSet read(Path path, BiFunction<String, String, List<BenchmarkResult>> reader)
      throws IOException {
    List<String> warnings = new ArrayList<>();
    List<BenchmarkResult> runs = new ArrayList<>();
    Map<List<BenchmarkResult>, Path> seen = new HashMap<>();
    for (Path file : Files.isDirectory(path) ? filesIn(path, warnings) : List.of(path)) {
      List<BenchmarkResult> results =
          CriterionFolder.isOfRun(file)
              ? CriterionFolder.read(file)
              : reader.apply(file.toString(), TextFiles.read(file, Results.MAX_BYTES));
      Path original = results.isEmpty() ? null : seen.putIfAbsent(results, file);
      if (original == null) {
        runs.addAll(results);
      } else {
        warnings.add(file + " is a copy of " + original + "; its forks count once.");
      }
    }
    ResultSet merged = ResultSet.of(path.toString(), runs);
    if (merged.results().isEmpty()) {
      throw new IllegalArgumentException(
          path
              + " holds no results; a harness may leave out a benchmark that crashes, so see its log");
    }
    warnings.addAll(merged.warnings());
    return new ResultSet(merged.source(), merged.results(), warnings);
  }

  private static List<Path> filesIn(Path folder, List<String> warnings) throws IOException {
    List<Path> files;
    // The dot makes the walk enter a folder that is given as a symbolic link.
    Path root = folder.resolve(".");
    try (Stream<Path> walk = Files.walk(root)) {
      files =
          walk.filter(Files::isRegularFile)
              .map(root::relativize)
              .filter(relative -> !isHidden(relative))
              .sorted()
              .map(folder::resolve)
              .toList();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    List<Path> criterion = CriterionFolder.latestRuns(files);
    if (!criterion.isEmpty()) {
      return criterion;
    }
    List<Path> json = named(files, JSON_NAME);
    List<Path> summaries = named(files, SUMMARY_NAME);
    if (json.isEmpty() && summaries.isEmpty()) {
      throw new IllegalArgumentException(folder + " holds no .json, .csv, .scsv or .txt file");
    }
    if (!json.isEmpty() && !summaries.isEmpty()) {
      warnings.add("Only the JSON files in " + folder + " are read, not " + summaries.get(0) + ".");
    }
    Shard.requireAll(folder, json);
    return json.isEmpty() ? summaries : json;
  }

  private static List<Path> named(List<Path> files, Pattern name) {
    return files.stream().filter(file -> name.matcher(file.toString()).matches()).toList();
  }

  private static boolean isHidden(Path relative) {
    for (Path part : relative) {
      if (part.toString().startsWith(".")) {
        return true;
      }
    }
    return false;
  }
}
