package org.plumbline.core.train;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.plumbline.core.Seeds;
import org.plumbline.core.internal.Require;
import org.plumbline.core.network.Patterns;

/** Rows of inputs and targets in their own units, with the columns' names. It is immutable. */
public final class Dataset {
  private final List<Variable> columns;
  private final int inputs;
  // Column by column. Selections share it and differ in their stored rows.
  private final double[][] values;
  private final int[] storedRows;

  private Dataset(List<Variable> columns, int inputs, double[][] values, int[] storedRows) {
    this.columns = columns;
    this.inputs = inputs;
    this.values = values;
    this.storedRows = storedRows;
  }

  /** The rows to learn from, and those set apart for testing, which may be none. */
  public record Split(Dataset train, Dataset test) {}

  /** Copies rows of numbers. The columns are named x1, x2, ... and y1, y2, ... */
  public static Dataset of(double[][] inputs, double[][] targets) {
    int rows = Require.atLeast("rows", inputs.length, 1);
    Require.that(
        targets.length == rows, "%s rows of inputs have %s of targets", rows, targets.length);
    int n = inputs[0].length;
    for (int r = 0; r < rows; r++) {
      Require.length("inputs[" + r + "]", inputs[r], n);
      Require.length("targets[" + r + "]", targets[r], targets[0].length);
    }
    Patterns.Source cells = (r, c) -> c < n ? inputs[r][c] : targets[r][c - n];
    return of(numbered("x", n), numbered("y", targets[0].length), rows, cells);
  }

  /**
   * Copies a table with named columns. A target of three or more categories must be the only one.
   *
   * @param cells gives the value at (row, column), where the targets' columns follow the inputs'
   */
  public static Dataset of(
      List<Variable> inputs, List<Variable> targets, int rows, Patterns.Source cells) {
    Require.atLeast("rows", rows, 1);
    List<Variable> columns = checkedColumns(inputs, targets);
    double[][] values = new double[columns.size()][rows];
    for (int c = 0; c < values.length; c++) {
      for (int r = 0; r < rows; r++) {
        values[c][r] = columns.get(c).checked(cells.at(r, c));
      }
    }
    return new Dataset(columns, inputs.size(), values, IntStream.range(0, rows).toArray());
  }

  static List<Variable> checkedColumns(List<Variable> inputs, List<Variable> targets) {
    Require.atLeast("inputs", inputs.size(), 1);
    Require.atLeast("targets", targets.size(), 1);
    for (Variable target : targets) {
      String message = "the target '%s' has three or more classes, so it must be the only one";
      Require.that(target.width() == 1 || targets.size() == 1, message, target.name());
    }
    List<Variable> columns = Stream.concat(inputs.stream(), targets.stream()).toList();
    long names = columns.stream().map(Variable::name).distinct().count();
    Require.that(names == columns.size(), "every column needs a name of its own");
    return columns;
  }

  private static List<Variable> numbered(String prefix, int count) {
    return IntStream.rangeClosed(1, count).mapToObj(i -> Variable.numeric(prefix + i)).toList();
  }

  public int rows() {
    return storedRows.length;
  }

  public List<Variable> inputs() {
    return columns.subList(0, inputs);
  }

  public List<Variable> targets() {
    return columns.subList(inputs, columns.size());
  }

  /** Returns the inputs, then the targets. */
  public List<Variable> columns() {
    return columns;
  }

  /** Returns one value of one of the {@link #columns}. */
  public double value(int row, int column) {
    return values[column][storedRows[row]];
  }

  /** Returns a copy of a column's values. */
  public double[] values(Variable column) {
    double[] stored = values[columns.indexOf(column)];
    return Arrays.stream(storedRows).mapToDouble(r -> stored[r]).toArray();
  }

  /** Returns one value of a target column. */
  public double target(int row, int column) {
    return value(row, inputs + Objects.checkIndex(column, columns.size() - inputs));
  }

  /** Returns a copy of one row's inputs, as {@code Model.predict} takes them. */
  public double[] inputRow(int row) {
    return IntStream.range(0, inputs).mapToDouble(c -> value(row, c)).toArray();
  }

  public Dataset select(int[] rows) {
    return new Dataset(
        columns, inputs, values, Arrays.stream(rows).map(r -> storedRows[r]).toArray());
  }

  /** Returns whether each target has two categories, or takes just 0 and 1, or just -1 and 1. */
  public boolean hasYesNoTargets() {
    return targets().stream().allMatch(this::isYesNo);
  }

  private boolean isYesNo(Variable target) {
    double[] kinds =
        Arrays.stream(values(target)).map(v -> v + 0.0).distinct().limit(3).sorted().toArray();
    boolean ends = kinds.length == 2 && kinds[1] == 1 && (kinds[0] == 0 || kinds[0] == -1);
    return target.isCategorical() ? target.width() == 1 : ends;
  }

  /**
   * Holds out a random share of the rows. Repeated rows stay on one side, since a test on a row
   * that was learned flatters the model. Both sides keep the order of the rows.
   *
   * @param testShare from 0 up to but excluding 1; above 0, at least one row is held out
   */
  public Split split(double testShare, long seed) {
    Require.that(testShare >= 0 && testShare < 1, "a test share of %s is not in [0, 1)", testShare);
    if (testShare == 0) {
      return new Split(this, select(new int[0]));
    }
    int[] groups =
        Folds.groups(rows(), values.length, this::value, Seeds.derive(seed, Streams.SPLIT));
    long wanted = Math.max(1, Math.round(testShare * rows()));
    int last = Arrays.stream(groups).sorted().skip(wanted - 1).findFirst().orElseThrow();
    int[] train = Folds.rows(groups, g -> g > last);
    Require.that(
        train.length > 0, "a test share of %s leaves none of the rows to train on", testShare);
    return new Split(select(train), select(Folds.rows(groups, g -> g <= last)));
  }
}
