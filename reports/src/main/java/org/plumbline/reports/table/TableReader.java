package org.plumbline.reports.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.plumbline.core.Progress;
import org.plumbline.core.train.Column;
import org.plumbline.core.train.Dataset;
import org.plumbline.reports.document.Numbers;

/** Sorts a file's columns into inputs, targets and the useless, and keeps the complete rows. */
final class TableReader {
  private static final long MAX_CELLS = 50_000_000;
  private static final int ROWS_BETWEEN_UPDATES = 10_000;
  private static final Pattern ROW_NUMBER_NAME =
      Pattern.compile(
          "(?i)#|id|idx|index|no\\.?|nr\\.?|row|row[ _]?(id|no|num|number|names)|unnamed: 0");

  private final TableStream table;
  private final ColumnNames names;
  private final List<Integer> namedTargets;
  private final List<Integer> ignored;
  private final List<Integer> kept;
  private final List<ColumnValues> columns;
  private final List<String> dropped = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();

  TableReader(TableStream table, ColumnRoles roles) {
    this.table = table;
    names = table.names();
    namedTargets = names.resolve("--target", roles.targets);
    ignored = names.resolve("--ignore", roles.ignored);
    kept = names.resolve("--keep", roles.kept);
    List<Integer> categorical = names.resolve("--categorical", roles.categorical);
    for (int target : namedTargets) {
      if (ignored.contains(target)) {
        throw refusal("column " + Cells.quote(names.get(target)) + " is both a target and ignored");
      }
    }
    columns =
        IntStream.range(0, names.size())
            .filter(c -> !ignored.contains(c))
            .mapToObj(c -> new ColumnValues(table, c, categorical.contains(c)))
            .toList();
  }

  TrainingTable read(Progress progress) {
    int count = collect(progress);
    dropped.addAll(table.skipped());
    ignored.forEach(c -> dropped.add("column " + Cells.quote(names.get(c)) + ", as asked"));
    List<ColumnValues> targets = targets();
    List<ColumnValues> inputs = new ArrayList<>(columns);
    inputs.removeAll(targets);
    inputs.removeIf(column -> drop(column, column.isEmpty(), "which is empty"));
    inputs.removeIf(c -> drop(c, isMostlyEmpty(c), "which is mostly empty (--keep uses it)"));
    inputs.removeIf(column -> drop(column, column.isLabels(), "whose texts hardly repeat"));
    if (inputs.size() > 1) {
      // Before the rows are chosen, so that its missing cells cost none.
      inputs.removeIf(
          c -> drop(c, c.missing().count() > 0 && c.isConstant(), "which has one value only"));
      inputs.removeIf(c -> drop(c, numbersRows(c), "which numbers the rows (--keep uses it)"));
    }
    if (inputs.isEmpty()) {
      throw refusal(
          "no column is left as an input beside the target; it was read as "
              + table.description()
              + ", with the columns "
              + names.listing()
              + (dropped.isEmpty() ? "" : "; dropped: " + String.join("; ", dropped)));
    }
    int[] rows = completeRows(count, joined(inputs, targets));
    inputs.removeIf(column -> drop(column, column.isConstant(rows), "which is constant"));
    if (inputs.isEmpty()) {
      throw refusal(
          rows.length == 1
              ? "there is only one complete row, and a fit needs at least two"
              : "every input is constant, so there is nothing to learn from");
    }
    targets.forEach(target -> checkTarget(target, rows));
    Dataset data = dataset(inputs, targets, rows);
    warnings.addAll(Leaks.in(data));
    return new TrainingTable(table.file(), data, table.description(), dropped, warnings);
  }

  private int collect(Progress progress) {
    // The estimate is rough, so only a file far past the limit is refused unread.
    requireWithinLimit(table, table.estimatedCells() / 2);
    int count = 0;

    for (Row row = table.next(); row != null; row = table.next()) {
      requireWithinLimit(table, ++count * (double) names.size());
      for (ColumnValues column : columns) {
        column.add(row);
      }

      if (count % ROWS_BETWEEN_UPDATES == 0) {
        progress.update("reading, row", count, 0);
      }
    }

    if (count == 0) {
      throw refusal("there are no rows of data; it was read as " + table.description());
    }
    return count;
  }

  static void requireWithinLimit(TableStream table, double cells) {
    if (cells > MAX_CELLS) {
      throw TableErrors.in(
          table.file(),
          "a table may have at most " + MAX_CELLS + " cells, where a category counts as a column");
    }
  }

  private List<ColumnValues> targets() {
    List<ColumnValues> targets =
        namedTargets.isEmpty()
            ? lastColumn().stream().toList()
            : namedTargets.stream()
                .flatMap(c -> columns.stream().filter(column -> column.index() == c))
                .toList();
    if (targets.isEmpty()) {
      throw refusal("no column is left to be the target");
    }
    for (ColumnValues target : targets) {
      if (target.isEmpty() || target.isLabels()) {
        throw badTarget(target, target.isEmpty() ? "is empty" : "holds texts that hardly repeat");
      }
    }
    return targets;
  }

  /** Passes over the unnamed empty columns of a spreadsheet, and over remarks at its right. */
  private Optional<ColumnValues> lastColumn() {
    for (int c = columns.size() - 1; c >= 0; c--) {
      ColumnValues column = columns.get(c);
      if (column.holdsText() && (isMostlyEmpty(column) || column.isConstant())) {
        warnings.add(
            "The column "
                + Cells.quote(column.name())
                + " holds only remarks, so the target is one before it.");
      } else if (names.isNamed(column.index()) || !column.isEmpty()) {
        return Optional.of(column);
      }
    }
    return Optional.empty();
  }

  private void checkTarget(ColumnValues target, int[] rows) {
    if (target.holdsText()) {
      long kinds = Arrays.stream(rows).mapToDouble(target::get).distinct().count();
      if (kinds != 2) {
        throw badTarget(target, "has " + Numbers.count(kinds, "different text"));
      }
    } else if (target.isConstant(rows)) {
      warnings.add("The target " + Cells.quote(target.name()) + " is the same in every row.");
    }
  }

  private RuntimeException badTarget(ColumnValues target, String fault) {
    return refusal(
        "the target "
            + Cells.quote(target.name())
            + " "
            + fault
            + ", but needs numbers, or two texts such as yes and no; name another with --target");
  }

  private boolean drop(ColumnValues column, boolean useless, String reason) {
    if (useless) {
      String name =
          names.isNamed(column.index()) ? "column " + Cells.quote(column.name()) : column.name();
      dropped.add(name + ", " + reason);
    }
    return useless;
  }

  /** A column of occasional remarks would otherwise cost the rows that have none. */
  private boolean isMostlyEmpty(ColumnValues column) {
    return column.isMostlyEmpty() && !kept.contains(column.index());
  }

  private boolean numbersRows(ColumnValues column) {
    int c = column.index();
    boolean first = columns.stream().noneMatch(other -> other.index() < c && !other.isEmpty());
    boolean namedSo =
        ROW_NUMBER_NAME.matcher(column.name()).matches()
            || (first && names.hasHeader() && !names.isNamed(c));
    return !kept.contains(c)
        && (namedSo ? column.holdsDifferentWholeNumbers() : first && column.countsRows());
  }

  private int[] completeRows(int count, List<ColumnValues> used) {
    List<ColumnValues> gappy = used.stream().filter(c -> c.missing().count() > 0).toList();
    int[] rows =
        IntStream.range(0, count)
            .filter(r -> gappy.stream().noneMatch(column -> Double.isNaN(column.get(r))))
            .toArray();
    if (rows.length < count) {
      List<String> gaps = new ArrayList<>();
      gappy.forEach(c -> c.missing().report("cell", "in " + Cells.quote(c.name()), gaps));
      String where = String.join(", ", gaps);
      if (rows.length == 0) {
        throw refusal(
            "every row has a missing cell: " + where + "; leave a column out with --ignore");
      }
      dropped.add(Numbers.count(count - rows.length, "row") + " with missing cells: " + where);
      warnings.add(
          "Missing cells cost "
              + (count - rows.length)
              + " of the "
              + count
              + " rows."
              + (rows.length < 0.9 * count
                  ? " Leaving their column out with --ignore keeps them."
                  : ""));
    }
    return rows;
  }

  private Dataset dataset(List<ColumnValues> inputs, List<ColumnValues> targets, int[] rows) {
    List<Column> inputColumns = inputs.stream().map(column -> column.finish(rows)).toList();
    List<Column> targetColumns = targets.stream().map(column -> column.finish(rows)).toList();
    requireWithinLimit(
        table,
        rows.length * (inputColumns.stream().mapToDouble(Column::width).sum() + targets.size()));
    List<ColumnValues> all = joined(inputs, targets);
    return Dataset.of(inputColumns, targetColumns, rows.length, (r, c) -> all.get(c).get(rows[r]));
  }

  private static List<ColumnValues> joined(List<ColumnValues> inputs, List<ColumnValues> targets) {
    return Stream.concat(inputs.stream(), targets.stream()).toList();
  }

  private RuntimeException refusal(String cause) {
    return TableErrors.in(table.file(), cause);
  }
}
