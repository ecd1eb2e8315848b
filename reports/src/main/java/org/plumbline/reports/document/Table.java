package org.plumbline.reports.document;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.Validate;

/**
 * Rows of cells under headers. {@link Document} has an example.
 *
 * @param terminalRows how many rows the terminal shows before it counts the rest; files have all
 */
public record Table(List<Column> columns, List<List<Cell>> rows, int terminalRows)
    implements Block {
  /** Copies the lists and checks that every row fills the columns. */
  public Table {
    columns = List.copyOf(columns);
    rows = rows.stream().map(List::copyOf).toList();
    Validate.isTrue(terminalRows >= 0, "terminalRows is negative");
    for (List<Cell> row : rows) {
      if (row.size() != columns.size()) {
        throw new IllegalStateException("the row " + row + " does not fit the columns " + columns);
      }
    }
  }

  /** Starts a table. */
  public static Builder builder(Column... columns) {
    return builder(List.of(columns));
  }

  /** Starts a table. */
  public static Builder builder(List<Column> columns) {
    return new Builder(columns);
  }

  /** Collects rows. */
  public static final class Builder {
    private final List<Column> columns;
    private final List<List<Cell>> rows = new ArrayList<>();
    private int terminalRows = Integer.MAX_VALUE;

    private Builder(List<Column> columns) {
      this.columns = new ArrayList<>(columns);
    }

    /** Adds columns of words. */
    public Builder text(String... headers) {
      Stream.of(headers).map(Column::text).forEach(columns::add);
      return this;
    }

    /** Adds columns of figures. Put their unit in the header. */
    public Builder numbers(String... headers) {
      Stream.of(headers).map(Column::number).forEach(columns::add);
      return this;
    }

    /**
     * Adds a row. Each value is a {@link Cell}, or else is shown plainly by its {@code toString};
     * format measurements with {@link Numbers} first.
     */
    public Builder row(Object... values) {
      return row(List.of(values));
    }

    /** Adds a row of the values that {@link #row(Object...)} takes. */
    public Builder row(List<?> values) {
      rows.add(values.stream().map(v -> v instanceof Cell c ? c : Cell.of(v.toString())).toList());
      return this;
    }

    /** Shows only the first rows on the terminal, so put the ones that matter first. */
    public Builder terminalRows(int count) {
      terminalRows = count;
      return this;
    }

    /** Returns the table. */
    public Table build() {
      return new Table(columns, rows, terminalRows);
    }
  }
}
