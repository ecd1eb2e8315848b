package org.plumbline.benchmarks.tracking.results;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.plumbline.benchmarks.io.Excerpts;

/** Reads one entry of a JSON list of name, unit and value. Each entry is a sample. */
final class PlainList {
  private static final Pattern COST =
      Pattern.compile(
          "(?i).*/(op|iter)|([kmgt]i?)?b|(kilo|mega|giga)?bytes?|cycles|instructions|alloc(ation)?s");

  private PlainList() {}

  static BenchmarkResult read(JsonNode row) {
    String unit = ResultJson.text(row, "unit").strip();
    String time = unit.replaceFirst("/(op|iter)$", "");
    time =
        switch (time.toLowerCase(Locale.ROOT)) {
          case "nanoseconds" -> "ns/op";
          case "microseconds", "µs", "μs" -> "us/op";
          case "milliseconds" -> "ms/op";
          case "seconds" -> "s/op";
          case "minutes" -> "min/op";
          default -> time + "/op";
        };
    boolean timed = !Units.isRate(unit) && Units.converts(time, "s/op");
    Mode mode = higherIsBetter(row, unit, timed) ? Mode.THROUGHPUT : Mode.AVERAGE_TIME;
    return BenchmarkResult.of(
        new BenchmarkId(ResultJson.text(row, "name"), Map.of(), mode, 1),
        Measurement.ofSamples(timed ? time : unit, ResultJson.number(row, "value")));
  }

  private static boolean higherIsBetter(JsonNode row, String unit, boolean timed) {
    String better = row.path("better").asText("");
    if (better.isEmpty() && (timed || Units.isRate(unit) || COST.matcher(unit).matches())) {
      return Units.isRate(unit);
    }
    if (!better.equals("higher") && !better.equals("lower")) {
      throw new IllegalArgumentException(
          "a value in " + Excerpts.quote(unit) + " needs \"better\": \"higher\" or \"lower\"");
    }
    return better.equals("higher");
  }
}
