package org.plumbline.benchmarks.tracking.ab;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;

/**
 * One benchmark, as each jar that has it would run it.
 *
 * @param id its identity in the new jar, if it is there
 */
record Job(BenchmarkId id, Map<Side, Case> cases) {
  /** The two jars. */
  enum Side {
    OLD,
    NEW
  }

  /** Pairs up the jars' cases, in an order that is the same on every machine. */
  static List<Job> of(
      Map<BenchmarkId, Case> before, Map<BenchmarkId, Case> after, Map<String, String> renames) {
    Map<BenchmarkId, Map<Side, Case>> sides = new LinkedHashMap<>();
    after.forEach((id, now) -> sides.put(id, new EnumMap<>(Map.of(Side.NEW, now))));
    before.forEach(
        (id, old) -> {
          BenchmarkId known =
              after.containsKey(id)
                  ? id
                  : renames.entrySet().stream()
                      .map(r -> id.withName(id.name().replace(r.getKey(), r.getValue())))
                      .filter(to -> after.containsKey(to) && !before.containsKey(to))
                      .filter(to -> !sides.getOrDefault(to, Map.of()).containsKey(Side.OLD))
                      .findFirst()
                      .orElse(id);
          sides.computeIfAbsent(known, key -> new EnumMap<>(Side.class)).put(Side.OLD, old);
        });
    List<Job> jobs = new ArrayList<>();
    sides.forEach((id, cases) -> jobs.add(new Job(id, cases)));
    jobs.sort(Comparator.comparing(Job::key));
    return jobs;
  }

  /** Returns text that tells this job from every other. */
  String key() {
    return id.label() + " " + id.mode().label();
  }

  boolean inBoth() {
    return cases.size() == 2;
  }

  /** Returns the expected time of one fork in each jar that has it. */
  double seconds(double longestIteration) {
    return cases.values().stream().mapToDouble(each -> each.seconds(longestIteration)).sum();
  }
}
