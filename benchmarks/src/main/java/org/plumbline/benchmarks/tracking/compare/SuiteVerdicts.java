package org.plumbline.benchmarks.tracking.compare;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.plumbline.benchmarks.tracking.internal.Corrections;

/** Tests every row of a suite in both directions, each under Holm's correction. */
final class SuiteVerdicts {
  private SuiteVerdicts() {}

  /**
   * Returns the rows' changes.
   *
   * @param pValue gives a row's one-sided p-value for a rise (1) or a fall (−1) of its cost
   * @param change gives a row's change, from the direction that is shown, or 0 if neither is
   */
  static <T> List<Change> of(
      List<T> rows,
      double level,
      ToDoubleBiFunction<T, Integer> pValue,
      BiFunction<T, Integer, Change> change) {
    double[] rises = rows.stream().mapToDouble(row -> pValue.applyAsDouble(row, 1)).toArray();
    double[] falls = rows.stream().mapToDouble(row -> pValue.applyAsDouble(row, -1)).toArray();
    double riseCutOff = Corrections.holm(rises, level);
    double fallCutOff = Corrections.holm(falls, level);
    return IntStream.range(0, rows.size())
        .mapToObj(
            k ->
                change.apply(
                    rows.get(k), rises[k] <= riseCutOff ? 1 : falls[k] <= fallCutOff ? -1 : 0))
        .toList();
  }
}
