package org.plumbline.benchmarks.cost;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;

/** One of Plumbline's benchmarks, by its full name, with one value for each parameter. */
public record Configuration(String benchmark, Map<String, String> params) {
  /** Sorts the parameters by name. */
  public Configuration {
    params = Collections.unmodifiableMap(new TreeMap<>(params));
  }

  /**
   * Returns the benchmarks whose name holds a match of the expression and that have all the given
   * parameters, at every combination of values. A parameter that is not given takes its defaults.
   */
  public static List<Configuration> matching(String regex, Map<String, List<String>> given) {
    try {
      Pattern.compile(regex);
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          "'" + regex + "' is not a regular expression: " + e.getDescription(), e);
    }
    given.getOrDefault("shape", List.of()).forEach(shape -> Shape.parse(shape));
    Set<BenchmarkListEntry> entries = entries(regex);
    if (entries.isEmpty()) {
      throw new IllegalArgumentException("no benchmark matches '" + regex + "'");
    }
    List<Configuration> found = new ArrayList<>();
    Set<String> known = new TreeSet<>();
    for (BenchmarkListEntry entry : entries) {
      Map<String, List<String>> values = new TreeMap<>();
      entry.getParams().orElse(Map.of()).forEach((name, all) -> values.put(name, List.of(all)));
      known.addAll(values.keySet());
      if (values.keySet().containsAll(given.keySet())) {
        values.putAll(given);
        combinations(values).forEach(one -> found.add(new Configuration(entry.getUsername(), one)));
      }
    }
    if (found.isEmpty()) {
      throw new IllegalArgumentException(
          "no matching benchmark has the parameters " + given.keySet() + "; theirs are " + known);
    }
    found.removeIf(configuration -> !configuration.isPossible());
    if (found.isEmpty()) {
      throw new IllegalArgumentException(
          "MethodCost needs a shape with one hidden layer, and softmax one with several outputs");
    }
    return found;
  }

  /**
   * Returns those that cover the four passes, both kernels, the peer, three sizes, a deep network
   * and the processor's peak.
   */
  public static List<Configuration> headlines() {
    List<String> shapes = List.of("2-7-1x12", "6-20-1x1024", "16-64-1x8192");
    List<Configuration> found =
        new ArrayList<>(
            matching(
                "PatternCost\\.(forward|gradient|curvature)",
                Map.of("shape", List.of("6-20-1x1024"), "kernel", List.of("vector"))));
    found.addAll(matching("PatternCost\\.regularizedGradient|PeerCost", Map.of("shape", shapes)));
    found.addAll(
        matching(
            "PatternCost\\.regularizedGradient",
            Map.of("shape", List.of("16-64-64-1x8192"), "kernel", List.of("vector"))));
    found.addAll(matching("Peak", Map.of()));
    return found;
  }

  /** The papers' other methods exist for one hidden layer, and softmax for several outputs. */
  private boolean isPossible() {
    return Shape.find(params.getOrDefault("shape", ""))
        .map(Shape::network)
        .map(
            network ->
                (network.layerCount() == 2 || !benchmark.contains(".MethodCost."))
                    && (network.outputs() > 1 || !"SOFTMAX".equals(params.get("output"))))
        .orElse(true);
  }

  private static Set<BenchmarkListEntry> entries(String regex) {
    return BenchmarkList.defaultList().find(CostRunner.discarding(), List.of(regex), List.of());
  }

  private static List<Map<String, String>> combinations(Map<String, List<String>> values) {
    List<Map<String, String>> partial = List.of(Map.of());
    for (Map.Entry<String, List<String>> parameter : values.entrySet()) {
      List<Map<String, String>> longer = new ArrayList<>();
      for (Map<String, String> chosen : partial) {
        for (String value : parameter.getValue().stream().distinct().toList()) {
          Map<String, String> next = new HashMap<>(chosen);
          next.put(parameter.getKey(), value);
          longer.add(next);
        }
      }
      partial = longer;
    }
    return partial;
  }

  /** Returns the class and the method, followed by the parameters. */
  public String label() {
    String name =
        benchmark.substring(benchmark.lastIndexOf('.', benchmark.lastIndexOf('.') - 1) + 1);
    return params.isEmpty() ? name : name + " " + params;
  }
}
