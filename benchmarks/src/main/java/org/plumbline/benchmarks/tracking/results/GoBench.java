package org.plumbline.benchmarks.tracking.results;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.plumbline.benchmarks.io.Excerpts;

/**
 * Reads the output of {@code go test -bench}. Each line, of which -count gives more, is a sample.
 */
final class GoBench {
  private static final String NAME = "Benchmark[^\\p{Ll}\\s,;\"]\\S*+";
  private static final Pattern ANY =
      Pattern.compile(
          "(?m)^[ \\t]*+("
              + NAME
              + "[ \\t]++\\d++[ \\t]++\\d\\S*+[ \\t]++\\S|--- FAIL: "
              + NAME
              + "|goos: )");
  private static final Pattern NAMED = Pattern.compile("(" + NAME + ")\\s*+(.*)");
  private static final Pattern ENDED = Pattern.compile("--- (FAIL|SKIP): (" + NAME + ")");
  private static final Pattern NUMBERS = Pattern.compile("\\d++\\s++[-+]?[\\d.,]++(\\s.*)?");

  private final List<BenchmarkResult> results = new ArrayList<>();
  private Map<String, String> params = Map.of();

  /** A benchmark whose name is printed, and whose numbers may follow what it prints itself. */
  private String running = "";

  private boolean failureNamed;

  private GoBench() {}

  static boolean hasResults(String text) {
    return ANY.matcher(text).find();
  }

  static List<BenchmarkResult> parse(String source, String text) {
    GoBench output = new GoBench();
    int number = 0;
    for (String line : text.lines().toList()) {
      number++;
      try {
        output.read(line.replace('\u00A0', ' ').strip());
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(source + ", line " + number + ": " + e.getMessage(), e);
      }
    }
    if (!output.running.isEmpty()) {
      throw new IllegalArgumentException(
          source + " is truncated: it ends within " + output.running);
    }
    try {
      return BenchmarkResult.mergeEach(output.results);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(source + ": " + e.getMessage(), e);
    }
  }

  private void read(String line) {
    Matcher ended = ENDED.matcher(line);
    Matcher named = NAMED.matcher(line);
    if (line.startsWith("pkg: ")) {
      params = Map.of(BenchmarkId.PACKAGE, line.substring("pkg: ".length()).strip());
    } else if (ended.find()) {
      boolean failed = ended.group(1).equals("FAIL");
      BenchmarkId id = id(ended.group(2));
      results.add(
          failed ? BenchmarkResult.crashed(id, "it failed") : BenchmarkResult.skipped(id, ""));
      failureNamed |= failed;
      running = "";
    } else if (named.matches()) {
      running = named.group(1);
      if (NUMBERS.matcher(named.group(2)).matches()) {
        measured(named.group(2));
      }
    } else if (!running.isEmpty() && line.contains("/op") && NUMBERS.matcher(line).matches()) {
      measured(line);
    } else if (line.matches("(ok|FAIL)\\s+\\S.*|PASS")) {
      // A panic ends the package, perhaps before the benchmark's name is printed.
      if (line.startsWith("FAIL") && !(failureNamed && running.isEmpty())) {
        String name = running.isEmpty() ? line.split("\\s+", 3)[1] : running;
        results.add(BenchmarkResult.crashed(id(name), "go test failed here"));
      }
      failureNamed = false;
      running = "";
      params = Map.of();
    }
  }

  /** Reads the count of iterations, and then pairs of a value and its unit. */
  private void measured(String numbers) {
    String[] words = numbers.split("\\s+", -1);
    if (words.length % 2 == 0) {
      throw new IllegalArgumentException("a value has no unit; is the file truncated?");
    }
    Map<String, Measurement> metrics = new LinkedHashMap<>();
    for (int k = 1; k < words.length; k += 2) {
      String unit = words[k + 1].intern();
      if (words[k].contains(",")) {
        throw new IllegalArgumentException(
            "go test writes no comma in a number, as in " + Excerpts.quote(words[k]));
      }
      metrics.put(
          unit.equals(BenchmarkResult.BYTES) ? BenchmarkResult.ALLOCATION : unit,
          Measurement.ofSamples(unit, PrintedScore.parse(words[k]).value()));
    }
    // A benchmark may report a metric of its own in place of the time.
    Measurement primary =
        requireNonNull(
            metrics.remove(
                metrics.containsKey("ns/op") ? "ns/op" : metrics.keySet().iterator().next()));
    Mode mode = Units.isRate(primary.unit()) ? Mode.THROUGHPUT : Mode.AVERAGE_TIME;
    results.add(
        new BenchmarkResult(
            new BenchmarkId(running, params, mode, 1),
            primary,
            metrics,
            Map.of(BenchmarkResult.SHARED_PROCESS, "true"),
            ""));
    running = "";
  }

  private BenchmarkId id(String name) {
    return new BenchmarkId(name, params, Mode.AVERAGE_TIME, 1);
  }
}
