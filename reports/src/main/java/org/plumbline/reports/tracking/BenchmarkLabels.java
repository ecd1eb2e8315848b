package org.plumbline.reports.tracking;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.OptionalInt;
import java.util.StringJoiner;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import org.plumbline.benchmarks.tracking.compare.Judgement;
import org.plumbline.benchmarks.tracking.compare.Metric;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;
import org.plumbline.benchmarks.tracking.results.Interval;
import org.plumbline.benchmarks.tracking.results.Units;
import org.plumbline.reports.document.Numbers;

/** Names benchmarks as briefly as keeps those of one report apart, and writes their figures. */
public final class BenchmarkLabels {
  private static final List<String> PREFIXES = List.of("", "k", "M", "G");

  private final boolean shortNames;
  private final boolean showsMode;
  private final boolean showsThreads;
  private final boolean showsPackage;

  /** Makes labels for these benchmarks. */
  public BenchmarkLabels(List<BenchmarkId> ids) {
    shortNames = distinct(ids, BenchmarkId::shortName) == distinct(ids, BenchmarkId::name);
    long labels = distinct(ids, BenchmarkId::label);
    showsMode = distinct(ids, id -> List.of(id.label(), id.mode())) > labels;
    showsThreads = distinct(ids, id -> List.of(id.label(), id.threads())) > labels;
    showsPackage =
        distinct(ids, id -> List.of(id.name(), id.params().getOrDefault(BenchmarkId.PACKAGE, "")))
            > distinct(ids, BenchmarkId::name);
  }

  /** Returns the benchmark's name, followed by the metric unless that is the primary one. */
  public String of(Judgement row) {
    BenchmarkId id = row.id();
    StringJoiner details = new StringJoiner(", ", " (", ")").setEmptyValue("");
    id.params()
        .forEach(
            (key, value) -> {
              if (showsPackage || !key.equals(BenchmarkId.PACKAGE)) {
                details.add(key + "=" + value);
              }
            });
    if (showsMode) {
      details.add(id.mode().label());
    }
    if (showsThreads && id.threads() != BenchmarkId.UNKNOWN_THREADS) {
      details.add(Numbers.count(id.threads(), "thread"));
    }
    String name = (shortNames ? id.shortName() : id.name()) + details;
    if (row.metric().equals(Metric.PRIMARY)) {
      return name;
    }
    return name
        + " "
        + (row.metric().equals(Metric.ALLOCATION) ? "allocation" : row.metric().label());
  }

  /** Returns a score in the unit that suits it: 1.06 ms, 9.18 Mops/s, 12.0 kB. */
  public static String score(double score, String unit) {
    if (Double.isNaN(score)) {
      return "";
    }
    double seconds = Units.seconds(score, unit);
    if (unit.equals(BenchmarkResult.BYTES)) {
      return prefixed(score, "B");
    }
    if (Double.isNaN(seconds)) {
      return (Numbers.significant(score) + " " + unit).strip();
    }
    if (Units.isRate(unit)) {
      return prefixed(1 / seconds, "ops/s");
    }
    return seconds < 59 ? Numbers.duration(seconds) : Numbers.significant(seconds) + " s";
  }

  /** Returns a slowdown as the change in cost: +33%, -2.1%, and from tenfold on as 12.5x. */
  public static String change(double slowdown) {
    if (Double.isNaN(slowdown)) {
      return "";
    }
    if (slowdown >= 10) {
      return Numbers.significant(slowdown) + "x";
    }
    double percent = 100 * (slowdown - 1);
    boolean fine = Math.abs(percent) < 9.95 || percent < -99;
    String size = Numbers.fixed(Math.abs(percent), fine ? 1 : 0);
    return size.equals("0.0") ? "0%" : (percent > 0 ? "+" : "-") + size + "%";
  }

  /** Returns a slowdown with its interval: +33% (+29% to +37%). */
  public static String change(Interval slowdown) {
    DoubleFunction<String> style =
        slowdown.estimate() >= 10
            ? ratio -> Numbers.significant(ratio) + "x"
            : BenchmarkLabels::change;
    String estimate = style.apply(slowdown.estimate());
    String low = style.apply(slowdown.low());
    String high = style.apply(slowdown.high());
    return slowdown.isBounded() && !low.equals(high)
        ? estimate + " (" + low + " to " + high + ")"
        : estimate;
  }

  /** Returns a row's slowdown with its interval, or only its direction if one side is none. */
  static String cost(Judgement row) {
    return row.involvesNone() ? direction(row.slowdown().estimate()) : change(row.slowdown());
  }

  static String direction(double slowdown) {
    return slowdown > 1 ? "from none" : "to none";
  }

  /** Adds the keys that every tracking command gives a benchmark. */
  static ObjectNode addJson(ArrayNode rows, Judgement judged) {
    BenchmarkId id = judged.id();
    ObjectNode row = rows.addObject().put("name", id.name());
    ObjectNode params = row.putObject("params");
    id.params().forEach(params::put);
    row.put("mode", id.mode().label());
    if (id.threads() == BenchmarkId.UNKNOWN_THREADS) {
      row.putNull("threads");
    } else {
      row.put("threads", id.threads());
    }
    row.put("metric", judged.metric().label())
        .put("verdict", judged.verdict().label())
        .put("slowdown", judged.slowdown().estimate())
        .put("low", judged.slowdown().low())
        .put("high", judged.slowdown().high())
        .put("suspect", judged.suspect());
    ArrayNode problems = row.putArray("problems");
    judged.problems().keySet().forEach(problem -> problems.add(problem.label()));
    return row;
  }

  static void put(ObjectNode row, String key, OptionalInt count) {
    count.ifPresentOrElse(value -> row.put(key, value), () -> row.putNull(key));
  }

  private static String prefixed(double value, String unit) {
    int power = 0;
    while (power < PREFIXES.size() - 1 && Math.abs(value) >= 999.5 * Math.pow(1000, power)) {
      power++;
    }
    return Numbers.significant(value / Math.pow(1000, power)) + " " + PREFIXES.get(power) + unit;
  }

  private static long distinct(List<BenchmarkId> ids, Function<BenchmarkId, Object> key) {
    return ids.stream().map(key).distinct().count();
  }
}
