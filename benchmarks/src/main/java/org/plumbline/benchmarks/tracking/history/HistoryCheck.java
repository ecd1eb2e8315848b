package org.plumbline.benchmarks.tracking.history;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.plumbline.benchmarks.tracking.compare.CompareOptions;
import org.plumbline.benchmarks.tracking.compare.Metric;
import org.plumbline.benchmarks.tracking.compare.Verdict;
import org.plumbline.benchmarks.tracking.history.SeriesFit.Shift;
import org.plumbline.benchmarks.tracking.history.Trend.Finding;
import org.plumbline.benchmarks.tracking.internal.Corrections;
import org.plumbline.benchmarks.tracking.internal.Names;

/**
 * The verdicts on one machine's latest run, judged against the noise between its runs.
 *
 * <p>A benchmark has regressed while its cost stands above a level that it held earlier, unless the
 * change was accepted. The correction of Benjamini and Hochberg covers the suite.
 *
 * @param runs the machine's runs, oldest first
 * @param trends the most urgent first
 * @param jdkChanges the runs, counted from 0, whose JDK is not that of the run before
 * @param acceptedRuns the runs up to which some change was accepted
 */
public record HistoryCheck(
    String machine,
    List<Run> runs,
    List<Trend> trends,
    List<Integer> jdkChanges,
    List<Integer> acceptedRuns) {
  /**
   * The chance of a false "regressed" at one look. It is small since every commit brings a look.
   */
  private static final double LEVEL = 0.004;

  private record Fitted(Series series, SeriesFit fit, Shift rise, Shift fall) {}

  /** Copies the lists. */
  public HistoryCheck {
    runs = List.copyOf(runs);
    trends = List.copyOf(trends);
    jdkChanges = List.copyOf(jdkChanges);
    acceptedRuns = List.copyOf(acceptedRuns);
  }

  /** Judges a machine's runs, by the options' threshold and patterns to ignore. */
  public static HistoryCheck of(History history, String machine, CompareOptions options) {
    List<Run> runs = history.runsOn(machine);
    int[] acceptedRuns = history.acceptances().stream().mapToInt(a -> a.lastIn(runs)).toArray();
    int latest = runs.size() - 1;
    List<Trend> trends = new ArrayList<>();
    List<Fitted> family = new ArrayList<>();
    for (Series series : Series.of(runs)) {
      if (options.ignored().stream().anyMatch(pattern -> Names.matches(pattern, series.id()))) {
        continue;
      }
      int accepted =
          IntStream.range(0, acceptedRuns.length)
              .filter(k -> history.acceptances().get(k).covers(series.id()))
              .map(k -> acceptedRuns[k])
              .max()
              .orElse(-1);
      int count = series.runs().length;
      if (series.lastListed() < latest) {
        if (series.metric().equals(Metric.PRIMARY) && series.lastListed() >= accepted) {
          trends.add(Trends.unfitted(series, Verdict.MISSING, Finding.ABSENT));
        }
      } else if (count == 0 || series.runs()[count - 1] < latest) {
        trends.add(Trends.unfitted(series, Verdict.INCONCLUSIVE, Finding.ABSENT));
      } else if (count < SeriesFit.FEWEST_RUNS) {
        Verdict verdict = count == 1 && latest > 0 ? Verdict.ADDED : Verdict.INCONCLUSIVE;
        trends.add(Trends.unfitted(series, verdict, Finding.FEW_RUNS));
      } else {
        int position = (int) Arrays.stream(series.runs()).filter(run -> run < accepted).count();
        SeriesFit fit = new SeriesFit(series.costs(), position, Math.log1p(options.threshold()));
        family.add(new Fitted(series, fit, fit.shift(1), fit.shift(-1)));
      }
    }
    trends.addAll(judge(family));
    trends.sort(
        Comparator.comparing(Trend::verdict).thenComparingDouble(t -> -t.slowdown().estimate()));
    List<Integer> accepted =
        Arrays.stream(acceptedRuns).filter(run -> run >= 0).distinct().sorted().boxed().toList();
    return new HistoryCheck(machine, runs, trends, jdkChanges(runs), accepted);
  }

  /** Returns the number of trends with this verdict. */
  public int count(Verdict verdict) {
    return (int) trends.stream().filter(trend -> trend.verdict() == verdict).count();
  }

  private static List<Trend> judge(List<Fitted> family) {
    double riseCutOff =
        Corrections.benjaminiHochberg(
            family.stream().mapToDouble(f -> f.rise.pValue()).toArray(), LEVEL);
    double fallCutOff =
        Corrections.benjaminiHochberg(
            family.stream().mapToDouble(f -> f.fall.pValue()).toArray(), LEVEL);
    List<Trend> trends = new ArrayList<>();
    for (Fitted each : family) {
      Trends words = new Trends(each.series, each.fit, LEVEL / family.size());
      if (each.rise.pValue() <= riseCutOff) {
        trends.add(words.changed(Verdict.REGRESSED, each.rise));
      } else if (each.fall.pValue() <= fallCutOff) {
        trends.add(words.changed(Verdict.IMPROVED, each.fall));
      } else {
        trends.add(words.notShownToChange(each.rise));
      }
    }
    return trends;
  }

  private static List<Integer> jdkChanges(List<Run> runs) {
    List<Integer> changes = new ArrayList<>();
    String known = Run.UNKNOWN;
    for (int k = 0; k < runs.size(); k++) {
      String jdk = runs.get(k).jdk();
      if (!jdk.equals(Run.UNKNOWN)) {
        if (!known.equals(Run.UNKNOWN) && !known.equals(jdk)) {
          changes.add(k);
        }
        known = jdk;
      }
    }
    return changes;
  }
}
