package org.plumbline.verification.papers.experiments;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.plumbline.verification.papers.claims.Spread;

/** A named figure, measured at each of a row of settings. */
public record MeasuredCurve(String name, List<Double> x, List<Spread> y) {
  /** Copies the lists and checks that they match. */
  public MeasuredCurve {
    x = List.copyOf(x);
    y = List.copyOf(y);
    if (x.size() != y.size()) {
      throw new IllegalArgumentException(x.size() + " settings have " + y.size() + " figures");
    }
  }

  static MeasuredCurve of(String name, double[] x, IntFunction<Spread> y) {
    return new MeasuredCurve(
        name, ArrayMath.boxed(x), IntStream.range(0, x.length).mapToObj(y).toList());
  }

  /** Returns the medians of one row of figures per run. */
  static <T> MeasuredCurve medians(
      String name, double[] x, List<T> runs, Function<T, double[]> row) {
    List<double[]> rows = runs.stream().map(row).toList();
    return of(name, x, k -> Spread.median(rows, figures -> figures[k]));
  }

  static MeasuredCurve exact(String name, double[] x, double[] y) {
    return of(name, x, k -> Spread.exactly(y[k]));
  }

  static MeasuredCurve function(String name, double[] x, DoubleUnaryOperator function) {
    return exact(name, x, Arrays.stream(x).map(function).toArray());
  }

  Spread at(double setting) {
    return y.get(x.indexOf(setting));
  }

  /** Returns the index of the least median. */
  int lowest() {
    return ArrayMath.indexOfLeast(y.stream().mapToDouble(Spread::value).toArray());
  }
}
