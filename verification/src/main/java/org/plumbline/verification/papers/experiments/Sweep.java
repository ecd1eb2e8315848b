package org.plumbline.verification.papers.experiments;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** What several runs gave at each of a row of settings: one list for each run, in their order. */
public record Sweep<T>(List<Double> settings, List<List<T>> runs) {
  /** Returns the ends of so many equal steps, both outer ones included. */
  public static List<Double> steps(double from, double to, int count) {
    return IntStream.rangeClosed(0, count).mapToObj(k -> from + (to - from) * k / count).toList();
  }

  /** Returns every run's outcome at a setting. */
  public List<T> at(double setting) {
    return runs.stream().map(run -> run.get(settings.indexOf(setting))).toList();
  }

  List<T> where(Predicate<Double> wanted) {
    return settings.stream().filter(wanted).flatMap(setting -> at(setting).stream()).toList();
  }

  Spread median(double setting, ToDoubleFunction<T> figure) {
    return Spread.median(at(setting), figure);
  }

  /** Returns the first setting at which a figure's median is least. */
  double best(ToDoubleFunction<T> figure) {
    return Collections.min(settings, Comparator.comparingDouble(x -> median(x, figure).value()));
  }
}
