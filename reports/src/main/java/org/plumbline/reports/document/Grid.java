package org.plumbline.reports.document;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.plumbline.core.internal.Require;

/** An immutable rectangle of numbers. */
public final class Grid {
  private final double[][] values;

  private Grid(double[][] values) {
    this.values = values;
  }

  /** Returns a copy of {@code values[row][column]}, which must have at least one entry. */
  public static Grid of(double[][] values) {
    Require.atLeast("rows", values.length, 1);
    int columns = Require.atLeast("columns", values[0].length, 1);
    return new Grid(
        Arrays.stream(values)
            .map(row -> Require.length("each row", row, columns).clone())
            .toArray(double[][]::new));
  }

  /** Returns the number of rows. */
  public int rows() {
    return values.length;
  }

  /** Returns the number of columns. */
  public int columns() {
    return values[0].length;
  }

  /** Returns one entry. */
  public double at(int row, int column) {
    return values[row][column];
  }

  /** Returns every entry, row by row. */
  public DoubleStream stream() {
    return Arrays.stream(values).flatMapToDouble(Arrays::stream);
  }
}
