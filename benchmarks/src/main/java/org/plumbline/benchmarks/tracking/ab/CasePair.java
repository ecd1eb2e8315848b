package org.plumbline.benchmarks.tracking.ab;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.tracking.forks.BenchmarkCase;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;

/**
 * One benchmark, as each version that has it would run it.
 *
 * @param id its identity in the new version, if it is there
 */
public record CasePair(
    BenchmarkId id, @Nullable BenchmarkCase before, @Nullable BenchmarkCase after) {
  /** Pairs up the versions' cases, in an order that is the same on every machine. */
  public static List<CasePair> of(
      List<BenchmarkCase> before, List<BenchmarkCase> after, Map<String, String> renames) {
    Set<BenchmarkId> oldIds = before.stream().map(BenchmarkCase::id).collect(Collectors.toSet());
    Map<BenchmarkId, BenchmarkCase> unpaired = new HashMap<>();
    after.forEach(now -> unpaired.put(now.id(), now));
    List<CasePair> pairs = new ArrayList<>();
    for (BenchmarkCase old : before) {
      BenchmarkId id = old.id();
      BenchmarkId known =
          unpaired.containsKey(id)
              ? id
              : renames.entrySet().stream()
                  .map(r -> id.withName(id.name().replace(r.getKey(), r.getValue())))
                  .filter(to -> unpaired.containsKey(to) && !oldIds.contains(to))
                  .findFirst()
                  .orElse(id);
      pairs.add(new CasePair(known, old, unpaired.remove(known)));
    }
    unpaired.forEach((id, now) -> pairs.add(new CasePair(id, null, now)));
    pairs.sort(Comparator.comparing(CasePair::key));
    return pairs;
  }

  /** Returns text that tells this pair from every other. */
  String key() {
    return id.label() + " " + id.mode().label();
  }

  Stream<BenchmarkCase> cases() {
    return Stream.of(before, after).filter(Objects::nonNull);
  }

  boolean inBoth() {
    return before != null && after != null;
  }

  boolean isCommand() {
    return cases().anyMatch(BenchmarkCase::isCommand);
  }

  /** Returns the expected time of one fork in each version that has it. */
  double seconds(double longestIteration) {
    return cases().mapToDouble(each -> each.seconds(longestIteration)).sum();
  }
}
