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
  private final List<Variable> inputs;
  private final List<Variable> targets;
  // Column by column, inputs first. Selections share it and differ in their stored rows.
  private final double[][] values;
  private final int[] storedRows;

  private Dataset(
      List<Variable> inputs, List<Variable> targets, double[][] values, int[] storedRows) {
    this.inputs = inputs;
    this.targets = targets;
    this.values = values;
    this.storedRows = storedRows;
  }

  /**
   * Rows set apart for testing.
   *
   * @param train the rows to learn from
   * @param test the others; it may have no rows
   */
  public record Split(Dataset train, Dataset test) {}

  /** Copies rows of numbers. The columns are named x1, x2, ... and y1, y2, ... */
  public static Dataset of(double[][] inputs, double[][] targets) {
    int rows = Require.atLeast("rows", inputs.length, 1);
    if (targets.length != rows) {
      throw new IllegalArgumentException(
          "there are " + rows + " rows of inputs, but " + targets.length + " of targets");
    }
    int n = inputs[0].length;
    for (int r = 0; r < rows; r++) {
      Require.length("inputs[" + r + "]", inputs[r], n);
      Require.length("targets[" + r + "]", targets[r], targets[0].length);
    }
    return of(
        numbered("x", n),
        numbered("y", targets[0].length),
        rows,
        (r, c) -> c < n ? inputs[r][c] : targets[r][c - n]);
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
      Variable column = columns.get(c);
      for (int r = 0; r < rows; r++) {
        values[c][r] = column.checked(cells.at(r, c));
      }
    }
    return new Dataset(
        List.copyOf(inputs), List.copyOf(targets), values, IntStream.range(0, rows).toArray());
  }

  static List<Variable> checkedColumns(List<Variable> inputs, List<Variable> targets) {
    Require.atLeast("inputs", inputs.size(), 1);
    Require.atLeast("targets", targets.size(), 1);
    for (Variable target : targets) {
      if (target.width() > 1 && targets.size() > 1) {
        throw new IllegalArgumentException(
            "the target '"
                + target.name()
                + "' has three or more classes, so it must be the only one");
      }
    }
    List<Variable> columns = Stream.concat(inputs.stream(), targets.stream()).toList();
    if (columns.stream().map(Variable::name).distinct().count() < columns.size()) {
      throw new IllegalArgumentException("every column needs a name of its own");
    }
    return columns;
  }

  private static List<Variable> numbered(String prefix, int count) {
    return IntStream.rangeClosed(1, count).mapToObj(i -> Variable.numeric(prefix + i)).toList();
  }

  /** Returns the number of rows. */
  public int rows() {
    return storedRows.length;
  }

  /** Returns the input columns. */
  public List<Variable> inputs() {
    return inputs;
  }

  /** Returns the target columns. */
  public List<Variable> targets() {
    return targets;
  }

  /** Returns the inputs, then the targets. */
  public List<Variable> columns() {
    return Stream.concat(inputs.stream(), targets.stream()).toList();
  }

  /** Returns one value of one of the {@link #columns}. */
  public double value(int row, int column) {
    return values[column][storedRows[row]];
  }

  /** Returns a copy of a column's values. */
  public double[] values(Variable column) {
    double[] stored = values[columns().indexOf(column)];
    return Arrays.stream(storedRows).mapToDouble(r -> stored[r]).toArray();
  }

  /** Returns one value of an input column. */
  public double input(int row, int column) {
    return values[Objects.checkIndex(column, inputs.size())][storedRows[row]];
  }

  /** Returns one value of a target column. */
  public double target(int row, int column) {
    return values[inputs.size() + Objects.checkIndex(column, targets.size())][storedRows[row]];
  }

  /** Returns a copy of one row's inputs, as {@code Model.predict} takes them. */
  public double[] inputRow(int row) {
    double[] result = new double[inputs.size()];
    Arrays.setAll(result, c -> input(row, c));
    return result;
  }

  /** Returns the given rows, in that order. */
  public Dataset select(int[] rows) {
    return new Dataset(
        inputs, targets, values, Arrays.stream(rows).map(r -> storedRows[r]).toArray());
  }

  /** Returns whether each target has two categories, or takes just 0 and 1, or just -1 and 1. */
  public boolean hasYesNoTargets() {
    return IntStream.range(0, targets.size())
        .allMatch(
            m -> targets.get(m).categories().size() == 2 || takesJust(m, 0) || takesJust(m, -1));
  }

  private boolean takesJust(int target, double no) {
    if (targets.get(target).isCategorical()) {
      return false;
    }
    long noes = IntStream.range(0, rows()).filter(r -> target(r, target) == no).count();
    long ayes = IntStream.range(0, rows()).filter(r -> target(r, target) == 1).count();
    return noes > 0 && ayes > 0 && noes + ayes == rows();
  }

  /**
   * Holds out a random share of the rows. Repeated rows stay on one side, since a test on a row
   * that was learned flatters the model. Both sides keep the order of the rows.
   *
   * @param testShare from 0 up to but excluding 1; above 0, at least one row is held out
   */
  public Split split(double testShare, long seed) {
    if (!(testShare >= 0 && testShare < 1)) {
      throw new IllegalArgumentException(
          "the test share must be at least 0 and below 1, but is " + testShare);
    }
    if (testShare == 0) {
      return new Split(this, select(new int[0]));
    }
    RowGroups groups =
        RowGroups.of(
            rows(),
            values.length,
            (r, c) -> values[c][storedRows[r]],
            Seeds.derive(seed, Streams.SPLIT));
    int heldOut = groups.countCovering(Math.max(1, Math.round(testShare * rows())));
    if (heldOut == groups.count()) {
      throw new IllegalArgumentException(
          "a test share of " + testShare + " leaves none of the " + rows() + " rows to train on");
    }
    return new Split(select(groups.rows(g -> g >= heldOut)), select(groups.rows(g -> g < heldOut)));
  }
}
