package org.plumbline.reports.table;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.plumbline.core.train.Column;
import org.plumbline.core.train.Dataset;
import org.plumbline.core.train.Scaling;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.table.TableFormat.Answer;

/** Reads from a table the columns that a model knows, by name, and passes over the others. */
public final class ModelTable {
  private final TableStream table;
  private final List<Column> wanted;
  private final int[] positions;
  private final List<Tally> missing;
  private final List<Tally> unknown;
  private long incomplete;

  private ModelTable(TableStream table, TableFormat format, Scaling scaling, List<Column> wanted) {
    this.table = table;
    this.wanted = wanted;
    positions = positions(format, scaling);
    wanted.forEach(column -> table.expectCategories(column.categories()));
    missing = Stream.generate(Tally::new).limit(wanted.size()).toList();
    unknown = Stream.generate(Tally::new).limit(wanted.size()).toList();
  }

  /**
   * Hands over each row's inputs as it is read, or nothing for a row with a missing cell or an
   * unknown category.
   *
   * @return a phrase for each kind of line that was passed over, and of cell that could not be used
   */
  public static List<String> stream(
      Path file, TableFormat format, Scaling scaling, Consumer<Optional<double[]>> rows) {
    return TableStream.read(
        file,
        format,
        table -> new ModelTable(table, format, scaling, scaling.inputColumns()).deliver(rows));
  }

  /** Reads the rows whose inputs and targets are all known. */
  public static TrainingTable read(Path file, TableFormat format, Scaling scaling) {
    List<Column> wanted =
        Stream.concat(scaling.inputColumns().stream(), scaling.targetColumns().stream()).toList();
    return TableStream.read(
        file, format, table -> new ModelTable(table, format, scaling, wanted).collect(scaling));
  }

  private TrainingTable collect(Scaling scaling) {
    TableReader.requireWithinLimit(table, table.estimatedCells() / 2);
    List<double[]> rows = new ArrayList<>();
    double width = scaling.width() + (double) scaling.targets().size();
    List<String> dropped =
        deliver(
            row -> {
              row.ifPresent(rows::add);
              TableReader.requireWithinLimit(table, rows.size() * width);
            });
    if (rows.isEmpty()) {
      throw TableErrors.in(table.file(), "no row is complete: " + String.join(", ", dropped));
    }
    Dataset data =
        Dataset.of(
            scaling.inputColumns(), scaling.targetColumns(), rows.size(), (r, c) -> rows.get(r)[c]);
    return new TrainingTable(
        table.file(),
        data,
        table.description(),
        dropped,
        incomplete == 0
            ? List.of()
            : List.of(
                "Missing cells and unknown categories cost "
                    + Numbers.count(incomplete, "row")
                    + "."));
  }

  private int[] positions(TableFormat format, Scaling scaling) {
    ColumnNames names = table.names();
    List<String> known =
        Stream.concat(scaling.inputColumns().stream(), scaling.targetColumns().stream())
            .map(Column::name)
            .toList();
    List<String> absent =
        wanted.stream().map(Column::name).filter(name -> !isPresent(name, known)).toList();
    if (absent.isEmpty()) {
      return wanted.stream().mapToInt(column -> names.find(column.name()).orElseThrow()).toArray();
    }
    boolean sameWidth = names.size() == wanted.size() || names.size() == known.size();
    if (format.header == Answer.NO && sameWidth) {
      return IntStream.range(0, wanted.size()).toArray();
    }
    String lack =
        "the model needs the column "
            + Cells.quote(absent.get(0))
            + (absent.size() > 1 ? " and " + (absent.size() - 1) + " more" : "");
    if (names.hasHeader()) {
      throw TableErrors.in(table.file(), lack + ", but the table has " + names.listing());
    }
    throw TableErrors.in(
        table.file(),
        lack
            + ", but the table has "
            + Numbers.count(names.size(), "column")
            + " and no header; "
            + (sameWidth
                ? "say --header no if they stand in the model's order, or --header yes if the first"
                    + " row names them"
                : "add one"));
  }

  /** Letter case counts where it alone tells two of the model's columns apart, as in t and T. */
  private boolean isPresent(String name, List<String> known) {
    boolean anyCase = known.stream().filter(name::equalsIgnoreCase).count() == 1;
    return table.names().find(name).stream()
        .anyMatch(column -> anyCase || table.names().get(column).equals(name));
  }

  private List<String> deliver(Consumer<Optional<double[]>> rows) {
    Row row = table.next();
    if (row == null) {
      throw TableErrors.in(table.file(), "there are no rows of data");
    }
    for (; row != null; row = table.next()) {
      double[] values = new double[wanted.size()];
      for (int c = 0; c < values.length; c++) {
        values[c] = value(row, c);
      }
      if (Arrays.stream(values).anyMatch(Double::isNaN)) {
        incomplete++;
        rows.accept(Optional.empty());
      } else {
        rows.accept(Optional.of(values));
      }
    }
    List<String> notes = new ArrayList<>(table.skipped());
    for (int c = 0; c < wanted.size(); c++) {
      String name = Cells.quote(wanted.get(c).name());
      missing.get(c).report("row", "with a missing cell in " + name, notes);
      unknown
          .get(c)
          .report("row", "with a category in " + name + " that the model does not know", notes);
    }
    return notes;
  }

  private double value(Row row, int c) {
    Column column = wanted.get(c);
    String cell = row.cell(positions[c]);
    if (!column.isCategorical()) {
      double number = table.number(row, positions[c], "mend the cell or empty it");
      if (Double.isNaN(number)) {
        missing.get(c).add(row.line());
      }
      return number;
    }
    int category = column.categories().indexOf(Cells.canonical(cell));
    if (category < 0) {
      (Cells.isMissing(cell) ? missing : unknown).get(c).add(row.line());
      return Double.NaN;
    }
    return category;
  }
}
