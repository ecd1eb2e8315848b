package org.plumbline.benchmarks.tracking.compare;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.plumbline.benchmarks.tracking.internal.Names;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;

/** Finds each old benchmark among the new: by identity, then by a rename, then by short name. */
final class Matching {
  /** One benchmark in both versions. */
  record Match(BenchmarkResult before, BenchmarkResult after) {
    /** Returns the new identity, or the old where the new is a text table's shortened one. */
    BenchmarkId id() {
      boolean shortened =
          after.id().threads() == BenchmarkId.UNKNOWN_THREADS
              && after.id().shortName().equals(before.id().shortName());
      return shortened ? before.id() : after.id();
    }

    /** Returns the gated metrics that only the old side has. */
    List<Metric> lost(CompareOptions options) {
      return onlyIn(before, after, options);
    }

    /** Returns the gated metrics that only the new side has. */
    List<Metric> gained(CompareOptions options) {
      return onlyIn(after, before, options);
    }

    private static List<Metric> onlyIn(
        BenchmarkResult one, BenchmarkResult other, CompareOptions options) {
      return Metric.all(one).keySet().stream()
          .filter(metric -> !metric.equals(Metric.PRIMARY) && options.gates(metric))
          .filter(metric -> !other.secondaries().containsKey(metric.label()))
          .toList();
    }
  }

  private final List<Match> matches = new ArrayList<>();
  private final List<BenchmarkResult> missing = new ArrayList<>();
  private final Map<BenchmarkId, BenchmarkResult> unmatched = new LinkedHashMap<>();
  private final Set<BenchmarkId> ignored = new LinkedHashSet<>();
  private final List<String> warnings = new ArrayList<>();

  Matching(List<BenchmarkResult> before, List<BenchmarkResult> after, CompareOptions options) {
    after.forEach(result -> unmatched.put(result.id(), result));
    missing.addAll(before);
    match("", "");
    options
        .renames()
        .forEach(
            (from, to) -> {
              if (!match(from, to)) {
                warnings.add("Renaming " + from + " to " + to + " pairs up no benchmark.");
              }
            });
    options.ignored().forEach(this::ignore);
  }

  List<Match> matches() {
    return matches;
  }

  List<BenchmarkResult> missing() {
    return missing;
  }

  List<BenchmarkResult> added() {
    return List.copyOf(unmatched.values());
  }

  List<BenchmarkId> ignored() {
    return List.copyOf(ignored);
  }

  List<String> warnings() {
    return warnings;
  }

  /** Matches what it can after replacing text in the old names; tells whether it matched any. */
  private boolean match(String from, String to) {
    int known = matches.size();
    missing.removeIf(old -> take(old, renamed(old, from, to)));
    Map<BenchmarkId, List<BenchmarkResult>> candidates =
        unmatched.values().stream()
            .collect(Collectors.groupingBy(result -> Names.loose(result.id())));
    Map<BenchmarkId, Long> claims =
        missing.stream()
            .collect(
                Collectors.groupingBy(
                    old -> Names.loose(renamed(old, from, to)), Collectors.counting()));
    missing.removeIf(
        old -> {
          BenchmarkId key = Names.loose(renamed(old, from, to));
          List<BenchmarkResult> found = candidates.getOrDefault(key, List.of());
          return found.size() == 1
              && claims.getOrDefault(key, 0L) == 1
              && Names.differOnlyByFormat(renamed(old, from, to), found.get(0).id())
              && take(old, found.get(0).id());
        });
    return matches.size() > known;
  }

  private boolean take(BenchmarkResult old, BenchmarkId id) {
    BenchmarkResult found = unmatched.remove(id);
    return found != null && matches.add(new Match(old, found));
  }

  private static BenchmarkId renamed(BenchmarkResult old, String from, String to) {
    return from.isEmpty() ? old.id() : old.id().withName(old.id().name().replace(from, to));
  }

  private void ignore(Pattern pattern) {
    matches.removeIf(
        match -> drops(pattern, match.after().id()) || drops(pattern, match.before().id()));
    missing.removeIf(result -> drops(pattern, result.id()));
    unmatched.keySet().removeIf(id -> drops(pattern, id));
    if (ignored.stream().noneMatch(id -> id.matches(pattern))) {
      warnings.add("The pattern to ignore, " + pattern + ", matches no benchmark.");
    }
  }

  private boolean drops(Pattern pattern, BenchmarkId id) {
    boolean drops = id.matches(pattern);
    if (drops) {
      ignored.add(id);
    }
    return drops;
  }
}
