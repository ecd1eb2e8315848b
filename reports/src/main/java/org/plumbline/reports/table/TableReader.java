package org.plumbline.reports.table;

import static org.apache.commons.lang3.Validate.isTrue;
import static org.plumbline.benchmarks.io.Excerpts.quote;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.plumbline.core.Progress;
import org.plumbline.core.train.Dataset;
import org.plumbline.core.train.Variable;
import org.plumbline.reports.document.Numbers;

/** Sorts a file's columns into inputs, targets and the useless, and keeps the complete rows. */
final class TableReader {
  private final TableStream table;
  private final List<ColumnValues> inputs = new ArrayList<>();
  private final List<ColumnValues> targets = new ArrayList<>();
  private final List<String> dropped = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private final long[] lines;

  /** Reads all the rows, and sets the targets apart. */
  TableReader(TableStream table, TableReading roles, Progress progress) {
    this.table = table;
    ColumnNames names = table.names;
    List<Integer> kept = names.resolve("--keep", roles.kept);
    List<Integer> named = names.resolve("--target", roles.targets);
    List<Integer> ignored = names.resolve("--ignore", roles.ignored);
    List<Integer> categorical = names.resolve("--categorical", roles.categorical);
    for (int c = 0; c < names.size(); c++) {
      if (ignored.contains(c)) {
        isTrue(!named.contains(c), "column %s is both a target and ignored", quote(names.get(c)));
        dropped.add("column " + quote(names.get(c)) + ", as asked");
      } else {
        inputs.add(new ColumnValues(table, c, categorical.contains(c), kept.contains(c)));
      }
    }
    lines =
        table.forEachRow(names.size(), progress, row -> inputs.forEach(column -> column.add(row)));
    dropped.addAll(0, table.skipped.notes());
    inputs.forEach(ColumnValues::close);
    for (int c : named.isEmpty() ? List.of(lastColumn()) : named) {
      inputs.stream().filter(column -> column.index == c).forEach(targets::add);
    }
    inputs.removeAll(targets);
  }

  /** Passes over the unnamed empty columns of a spreadsheet, and over remarks at its right. */
  private int lastColumn() {
    for (int c = inputs.size() - 1; c >= 0; c--) {
      ColumnValues column = inputs.get(c);
      if (column.isText() && column.whyUnreadable() == null && column.saysLittle()) {
        String name = quote(column.name());
        warnings.add("The column " + name + " holds only remarks, so the target is one before it.");
      } else if (table.names.isNamed(column.index) || column.filled > 0) {
        return column.index;
      }
    }
    throw new IllegalArgumentException("no column is left to be the target");
  }

  TrainingTable read() {
    for (ColumnValues target : targets) {
      String fault = target.whyUnreadable();
      String message = "the target is %s, %s; name one of numbers or classes with --target";
      isTrue(fault == null, message, quote(target.name()), fault);
    }
    // This precedes the choice of rows, so that the gaps of a useless column cost none.
    dropUselessInputs();
    int[] rows = completeRows();
    reportGaps(rows.length);
    isTrue(rows.length > 1, "there is only one complete row, and a fit needs at least two");
    inputs.removeIf(
        c ->
            Arrays.stream(rows).allMatch(r -> c.get(r) == c.get(rows[0]))
                && drop(c, "which is constant"));
    isTrue(
        !inputs.isEmpty(),
        "no column is left as an input; it was read as %s, with the columns %s; dropped: %s",
        table.description(),
        table.names.listing(),
        dropped.isEmpty() ? "nothing" : String.join("; ", dropped));
    List<ColumnValues> used = used();
    List<Variable> all = used.stream().map(column -> column.finish(rows)).toList();
    TableStream.requireWithinLimit(rows.length * all.stream().mapToDouble(Variable::width).sum());
    Dataset data =
        Dataset.of(
            all.subList(0, inputs.size()),
            all.subList(inputs.size(), all.size()),
            rows.length,
            (r, c) -> used.get(c).get(rows[r]));
    WildValues.refuse(data, r -> lines[rows[r]], (c, value) -> used.get(c).kept);
    warnings.addAll(TargetWarnings.of(data));
    return table.with(data, dropped, warnings);
  }

  /**
   * Stops at a column that may be an identifier or a measurement, since either guess could mislead:
   * a measurement would be lost, or the rows' labels learned.
   */
  private void dropUselessInputs() {
    List<String> doubtful = new ArrayList<>();
    List<ColumnValues> all = used();
    for (ColumnValues column : List.copyOf(inputs)) {
      String name =
          table.names.hasHeader() && !table.names.isNamed(column.index) ? "" : column.name();
      boolean settled = column.kept || column.declaredCategorical;
      ColumnRole role = settled ? ColumnRole.MEASUREMENT : ColumnRole.of(name, column, all);
      String why =
          role == ColumnRole.IDENTIFIER ? "an identifier (--keep uses it)" : column.whyUseless();
      why = why == null && role == ColumnRole.DATE ? "which holds dates (--keep uses it)" : why;
      if (why != null && drop(column, why)) {
        inputs.remove(column);
      } else if (role == ColumnRole.DOUBTFUL && table.names.size() > 2) {
        // The one input of two columns is what the user means to fit on.
        doubtful.add(quote(column.name()));
      }
    }
    if (!doubtful.isEmpty()) {
      throw new IllegalArgumentException(
          Cells.phrase(
              "column %s could be an identifier or a measurement; say --ignore %1$s if it only labels rows or groups of them, or --keep %1$s if it measures something%2$s",
              doubtful.get(0),
              doubtful.size() > 1 ? "; in doubt are " + String.join(", ", doubtful) : ""));
    }
  }

  private boolean drop(ColumnValues column, String reason) {
    String name = column.name();
    name = table.names.isNamed(column.index) ? "column " + quote(name) : name;
    return dropped.add(name + ", " + reason);
  }

  private List<ColumnValues> used() {
    return Stream.concat(inputs.stream(), targets.stream()).toList();
  }

  private int[] completeRows() {
    List<ColumnValues> gappy = used().stream().filter(c -> c.filled < lines.length).toList();
    return IntStream.range(0, lines.length)
        .filter(r -> gappy.stream().noneMatch(column -> Double.isNaN(column.get(r))))
        .toArray();
  }

  private void reportGaps(int complete) {
    Tally gaps = new Tally();
    for (ColumnValues column : used()) {
      IntStream.range(0, lines.length)
          .filter(r -> Double.isNaN(column.get(r)))
          .forEach(r -> gaps.add("cell", "in " + quote(column.name()), lines[r]));
    }
    String where = String.join(", ", gaps.notes());
    isTrue(complete > 0, "every row has a missing cell: %s; --ignore drops a column", where);
    int lost = lines.length - complete;
    if (lost > 0) {
      dropped.add(Numbers.count(lost, "row") + " with missing cells: " + where);
      warnings.add(
          ("Missing cells cost " + lost + " of the " + lines.length + " rows.")
              + (10 * lost > lines.length ? " --ignore with their column keeps the rows." : ""));
    }
  }
}
