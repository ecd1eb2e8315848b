package org.plumbline.reports.table;

import static org.plumbline.benchmarks.io.Excerpts.quote;
import static org.plumbline.reports.table.TableErrors.phrase;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.plumbline.core.Progress;
import org.plumbline.core.train.Dataset;
import org.plumbline.core.train.Variable;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.table.ColumnValues.Kind;

/** Sorts a file's columns into inputs, targets and the useless, and keeps the complete rows. */
final class TableReader {
  private static final int ROWS_BETWEEN_UPDATES = 10_000;

  private final TableStream table;
  private final ColumnNames names;
  private final List<Integer> namedTargets;
  private final List<Integer> ignored;
  private final List<Integer> kept;
  private final List<Integer> categorical;
  private final List<ColumnValues> columns;
  private final List<String> dropped = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private long[] lines = {};

  TableReader(TableStream table, TableReading roles) {
    this.table = table;
    names = table.names;
    namedTargets = names.resolve("--target", roles.targets);
    ignored = names.resolve("--ignore", roles.ignored);
    kept = names.resolve("--keep", roles.kept);
    categorical = names.resolve("--categorical", roles.categorical);
    for (int target : namedTargets) {
      if (ignored.contains(target)) {
        throw table.refusal("column " + quote(names.get(target)) + " is both a target and ignored");
      }
    }
    columns =
        IntStream.range(0, names.size())
            .filter(c -> !ignored.contains(c))
            .mapToObj(c -> new ColumnValues(table, c, categorical.contains(c)))
            .toList();
  }

  TrainingTable read(Progress progress) {
    collect(progress);
    dropped.addAll(table.skipped());
    ignored.forEach(c -> dropped.add("column " + quote(names.get(c)) + ", as asked"));
    List<ColumnValues> targets = targets();
    List<ColumnValues> inputs = new ArrayList<>(columns);
    inputs.removeAll(targets);
    inputs.removeIf(column -> drop(column, whyUseless(column, targets)));
    int[] rows = completeRows(Stream.concat(inputs.stream(), targets.stream()).toList());
    if (rows.length == 1) {
      throw table.refusal("there is only one complete row, and a fit needs at least two");
    }
    inputs.removeIf(c -> isConstant(c, rows) && drop(c, Optional.of("which is constant")));
    if (inputs.isEmpty()) {
      throw table.refusal(
          phrase(
              "no column is left as an input; it was read as %s, with the columns %s; dropped: %s",
              table.description(),
              names.listing(),
              dropped.isEmpty() ? "nothing" : String.join("; ", dropped)));
    }
    for (ColumnValues target : targets) {
      if (target.kind() == Kind.TEXT && isConstant(target, rows)) {
        throw badTarget(target, "which is constant");
      }
    }
    for (ColumnValues input : inputs) {
      if (inputs.size() > 1
          && input.kind() == Kind.NUMBER
          && !kept.contains(input.index)
          && Identifiers.countTheRows(input.values().toArray())) {
        warnings.add(
            phrase(
                "The input %s counts the rows. If it measures nothing, leave it out with --ignore.",
                quote(input.name())));
      }
    }
    Dataset data = dataset(inputs, targets, rows);
    WildValues.refuse(table, data, r -> lines[rows[r]], kept, (c, value) -> false);
    warnings.addAll(TargetWarnings.of(data));
    return new TrainingTable(
        table.file, data, table.description(), dropped, warnings, table.numbers.codes);
  }

  private void collect(Progress progress) {
    table.requireSizeWithinLimit();
    LongStream.Builder read = LongStream.builder();
    int count = 0;
    for (Row row = table.nextData(); row != null; row = table.nextData()) {
      table.requireWithinLimit(++count * (double) names.size());
      read.add(row.line());
      for (ColumnValues column : columns) {
        column.add(row);
      }
      if (count % ROWS_BETWEEN_UPDATES == 0) {
        progress.update("reading, row", count, 0);
      }
    }
    if (count == 0) {
      throw table.refusal("there are no rows of data; it was read as " + table.description());
    }
    columns.forEach(ColumnValues::close);
    lines = read.build().toArray();
  }

  private List<ColumnValues> targets() {
    List<ColumnValues> targets =
        namedTargets.isEmpty()
            ? List.of(lastColumn())
            : namedTargets.stream()
                .flatMap(c -> columns.stream().filter(v -> v.index == c))
                .toList();
    for (ColumnValues target : targets) {
      Optional<String> fault = whyUnreadable(target);
      if (fault.isPresent()) {
        throw badTarget(target, fault.get());
      }
    }
    return targets;
  }

  /** Passes over the unnamed empty columns of a spreadsheet, and over remarks at its right. */
  private ColumnValues lastColumn() {
    for (int c = columns.size() - 1; c >= 0; c--) {
      ColumnValues column = columns.get(c);
      if (column.kind() == Kind.TEXT && whyUnreadable(column).isEmpty() && isRemarks(column)) {
        warnings.add(
            phrase(
                "The column %s holds only remarks, so the target is one before it.",
                quote(column.name())));
      } else if (names.isNamed(column.index) || column.filled > 0) {
        return column;
      }
    }
    throw table.refusal("no column is left to be the target");
  }

  private boolean isRemarks(ColumnValues column) {
    return isMostlyEmpty(column) || column.values().distinct().limit(2).count() == 1;
  }

  private RuntimeException badTarget(ColumnValues target, String fault) {
    return table.refusal(
        phrase(
            "the target is %s, %s; name one of numbers or classes with --target",
            quote(target.name()), fault));
  }

  /** Says why the column can be neither an input nor a target. */
  private Optional<String> whyUnreadable(ColumnValues column) {
    if (column.kind() == Kind.NUMBER) {
      column.requireNumbers();
      return reason(column.filled == 0, "which is empty");
    }
    return reason(column.kind() == Kind.DATE, "which holds dates or times")
        .or(() -> reason(column.hasTooManyTexts(), "which has more than 200 different texts"))
        .or(
            () ->
                reason(column.holdsNames() && !isMostlyEmpty(column), "whose texts hardly repeat"));
  }

  /** Says why it is no input. This precedes the choice of rows, so that its gaps cost none. */
  private Optional<String> whyUseless(ColumnValues column, List<ColumnValues> targets) {
    if (kept.contains(column.index)) {
      return whyUnreadable(column);
    }
    boolean named = !categorical.contains(column.index) && Identifiers.isNamedSo(column.name());
    return reason(named, "an identifier (--keep uses it)")
        .or(() -> whyUnreadable(column))
        .or(() -> reason(isMostlyEmpty(column), "which is mostly empty (--keep uses it)"))
        .or(() -> reason(isRemarks(column), "which is constant"))
        .or(() -> reason(column.holdsCompactDates(), "which holds dates (--keep uses it)"))
        .or(() -> reason(numbersRows(column, targets), "an identifier (--keep uses it)"));
  }

  private static Optional<String> reason(boolean holds, String reason) {
    return holds ? Optional.of(reason) : Optional.empty();
  }

  private boolean drop(ColumnValues column, Optional<String> reason) {
    String name = names.isNamed(column.index) ? "column " + quote(column.name()) : column.name();
    reason.ifPresent(why -> dropped.add(name + ", " + why));
    return reason.isPresent();
  }

  private boolean isMostlyEmpty(ColumnValues column) {
    return 2 * column.filled < lines.length && !kept.contains(column.index);
  }

  private static boolean isConstant(ColumnValues column, int[] rows) {
    return Arrays.stream(rows).allMatch(r -> column.get(r) == column.get(rows[0]));
  }

  /**
   * Without a header there is no name to go by, and only a first column is suspect. The one input
   * of two columns is what the user means to fit on.
   */
  private boolean numbersRows(ColumnValues column, List<ColumnValues> targets) {
    String name = names.hasHeader() && !names.isNamed(column.index) ? "" : column.name();
    boolean numbers =
        column.kind() == Kind.NUMBER
            && names.size() > 2
            && (names.hasHeader() || column.index == 0)
            && column.values().allMatch(value -> value == Math.rint(value))
            && Identifiers.numberTheRows(name, column.values().toArray());
    // Either guess would mislead here: a measurement would be lost, or the rows' order learned.
    if (numbers
        && !Identifiers.isLabel(name)
        && targets.stream()
            .anyMatch(t -> t.kind() == Kind.NUMBER && Identifiers.follows(column.all(), t.all()))) {
      throw table.refusal(
          phrase(
              "column %1$s is numbered like an identifier, but the target follows it; say --keep"
                  + " %1$s if it is a measurement, or --ignore %1$s if it is not",
              quote(name)));
    }
    return numbers;
  }

  private int[] completeRows(List<ColumnValues> used) {
    boolean[] incomplete = new boolean[lines.length];
    List<String> gaps = new ArrayList<>();
    for (ColumnValues column : used) {
      Tally missing = new Tally();
      for (int r = 0; r < lines.length; r++) {
        if (Double.isNaN(column.get(r))) {
          incomplete[r] = true;
          missing.add("cell", "in " + quote(column.name()), lines[r]);
        }
      }
      gaps.addAll(missing.notes());
    }
    int[] rows = IntStream.range(0, lines.length).filter(r -> !incomplete[r]).toArray();
    String where = String.join(", ", gaps);
    if (rows.length == 0) {
      throw table.refusal("every row has a missing cell: " + where + "; --ignore drops a column");
    }
    int lost = lines.length - rows.length;
    if (lost > 0) {
      dropped.add(Numbers.count(lost, "row") + " with missing cells: " + where);
      warnings.add(
          phrase("Missing cells cost %s of the %s rows.", lost, lines.length)
              + (10 * lost > lines.length ? " --ignore with their column keeps the rows." : ""));
    }
    return rows;
  }

  private Dataset dataset(List<ColumnValues> inputs, List<ColumnValues> targets, int[] rows) {
    List<ColumnValues> used = Stream.concat(inputs.stream(), targets.stream()).toList();
    List<Variable> all = used.stream().map(column -> column.finish(rows)).toList();
    table.requireWithinLimit(rows.length * all.stream().mapToDouble(Variable::width).sum());
    try {
      return Dataset.of(
          all.subList(0, inputs.size()),
          all.subList(inputs.size(), all.size()),
          rows.length,
          (r, c) -> used.get(c).get(rows[r]));
    } catch (IllegalArgumentException e) {
      throw table.refusal(String.valueOf(e.getMessage()));
    }
  }
}
