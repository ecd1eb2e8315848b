package org.plumbline.reports.table;

import static org.apache.commons.lang3.Validate.isTrue;
import static org.plumbline.benchmarks.io.Excerpts.quote;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.plumbline.core.Progress;
import org.plumbline.core.train.Dataset;
import org.plumbline.core.train.Model;
import org.plumbline.core.train.ScaledVariable;
import org.plumbline.core.train.Scaling;
import org.plumbline.core.train.Variable;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.table.TableFormat.Answer;

/** Reads from a table the columns that a model knows, by name, and passes over the others. */
public final class ModelTable {
  /** The cells in which a prediction looks for codes, where the model knows no range. */
  private static final int SAMPLE_CELLS = 2_000_000;

  private final TableStream table;
  private final Scaling scaling;
  private final List<ScaledVariable> known;
  private final List<Integer> positions;
  private final Tally unanswered = new Tally();
  private final Tally distant = new Tally();
  private final List<double[]> rows = new ArrayList<>();
  private final List<Long> lines = new ArrayList<>();

  ModelTable(TableStream table, TableFormat format, Model model, boolean targets) {
    this.table = table;
    scaling = model.scaling();
    known = Stream.concat(scaling.inputs().stream(), scaling.targets().stream()).toList();
    positions = positions(format, targets ? known.size() : scaling.inputs().size());
    known.forEach(scaled -> table.expectCategories(scaled.column().categories()));
  }

  /**
   * Hands over the key cells and the inputs of each row from the header to the last row of data, as
   * it is read. A row that cannot be predicted has no inputs.
   *
   * @param header gets the key columns' names first
   * @param reader returns whether to go on
   * @return notes on the rows without inputs, and on inputs that the model has not learned
   */
  public static List<String> stream(
      Path file,
      TableFormat format,
      Model model,
      List<String> keys,
      Consumer<List<String>> header,
      BiPredicate<List<String>, Optional<double[]>> reader) {
    Function<TableStream, List<String>> reading =
        table -> {
          List<Integer> columns = table.names.resolve("--key", keys);
          header.accept(columns.stream().map(table.names::get).toList());
          return new ModelTable(table, format, model, false).deliver(columns, reader);
        };
    return TableStream.read(file, format, model.missingCodes(), reading);
  }

  private List<String> deliver(
      List<Integer> keys, BiPredicate<List<String>, Optional<double[]>> reader) {
    // Empty rows and remarks count only once a row of data follows them.
    List<Row> waiting = new ArrayList<>();
    boolean wanted = true;
    for (Row row = table.next(); row != null && wanted; row = table.next()) {
      waiting.add(row);
      if (table.holdsData(row)
          || (row.cell(0).startsWith("#") && row.filledWidth() > 1 && table.fits(row))) {
        wanted =
            waiting.stream()
                .allMatch(r -> reader.test(keys.stream().map(r::cell).toList(), values(r, false)));
        waiting.clear();
      }
    }
    IntStream.range(0, positions.size()).forEach(this::noteCodes);
    List<String> notes = new ArrayList<>();
    unanswered.notes().forEach(note -> notes.add("no prediction for " + note));
    distant.notes().forEach(note -> notes.add("an extrapolation for " + note));
    return notes;
  }

  /** An imported model has no training range, so the table's other rows have to show a code. */
  private void noteCodes(int c) {
    boolean blind = !known.get(c).hasRange() && !known.get(c).column().isCategorical();
    double[] values =
        rows.stream().limit(blind ? rows.size() : 0).mapToDouble(row -> row[c]).toArray();
    WildValues.Outlier wild = WildValues.in(values, false).orElse(null);
    for (int r = 0; wild != null && r < values.length; r++) {
      if (values[r] == wild.value()) {
        String kind =
            "with %s in %s, far from all other values; if it is a code, say --missing %1$s";
        distant.add(
            "row", Cells.phrase(kind, wild.text(), quote(known.get(c).name())), lines.get(r));
      }
    }
  }

  /** Reads the rows whose inputs and targets are all known, and stops at a wild value. */
  TrainingTable read(TableReading roles) {
    List<Integer> targets = positions.subList(scaling.inputs().size(), known.size());
    isTrue(
        targets.containsAll(table.names.resolve("--target", roles.targets))
            && table.names.resolve("--ignore", roles.ignored).stream()
                .noneMatch(positions::contains),
        "--target and --ignore cannot change the columns of --from's model");
    int count =
        table.forEachRow(scaling.width() + targets.size(), Progress.NONE, r -> values(r, true))
            .length;
    List<String> dropped = new ArrayList<>(table.skipped.notes());
    dropped.addAll(unanswered.notes());
    isTrue(!rows.isEmpty(), "no row is complete: %s", String.join(", ", dropped));
    Dataset data =
        Dataset.of(
            scaling.inputColumns(), scaling.targetColumns(), rows.size(), (r, c) -> rows.get(r)[c]);
    List<Integer> kept = table.names.resolve("--keep", roles.kept);
    WildValues.refuse(
        data, lines::get, (c, v) -> kept.contains(positions.get(c)) || known.get(c).covers(v));
    List<String> warnings = new ArrayList<>();
    if (count > rows.size()) {
      String lost = Numbers.count(count - rows.size(), "row");
      warnings.add("Missing cells and unknown categories cost " + lost + ".");
    }
    distant.notes().forEach(note -> warnings.add("The table has " + note + "."));
    return table.with(data, dropped, warnings);
  }

  private List<Integer> positions(TableFormat format, int count) {
    ColumnNames names = table.names;
    List<String> wanted = known.stream().limit(count).map(ScaledVariable::name).toList();
    List<String> absent = wanted.stream().filter(name -> !isPresent(name)).toList();
    if (absent.isEmpty()) {
      return wanted.stream().map(name -> names.find(name).orElseThrow()).toList();
    }
    if (format.header == Answer.NO && (names.size() == count || names.size() == known.size())) {
      return IntStream.range(0, count).boxed().toList();
    }
    String more = absent.size() > 1 ? " and " + (absent.size() - 1) + " more" : "";
    String none =
        "no header; add one, or say --header no if it has just the model's columns, in order, or --header yes if its first row names them";
    String needs = "the model needs the column " + quote(absent.get(0)) + more;
    throw new IllegalArgumentException(
        needs + ", but the table has " + (names.hasHeader() ? names.listing() : none));
  }

  /** Letter case counts where it alone tells two of the model's columns apart, as in t and T. */
  private boolean isPresent(String name) {
    boolean anyCase = known.stream().filter(c -> c.name().equalsIgnoreCase(name)).count() == 1;
    return table.names.find(name).stream()
        .anyMatch(column -> anyCase || table.names.get(column).equals(name));
  }

  /** Reads a row, or notes why not. If strict, all are kept, and text among numbers is an error. */
  private Optional<double[]> values(Row row, boolean strict) {
    if (row.filledWidth() == 0 || !table.fits(row)) {
      String kind = row.filledWidth() == 0 ? "of empty cells" : "with too few or too many cells";
      unanswered.add("row", kind, row.line());
      return Optional.empty();
    }
    double[] values = new double[positions.size()];
    for (int c = 0; c < values.length; c++) {
      Variable column = known.get(c).column();
      String cell = row.cell(positions.get(c));
      values[c] = column.isCategorical() ? category(column, cell) : table.numbers.parse(cell);
      if (Double.isNaN(values[c])) {
        unanswered.add("row", "with " + fault(row, c, strict), row.line());
        return Optional.empty();
      }
    }
    for (int c = 0; c < values.length; c++) {
      if (known.get(c).isFarOutside(values[c])) {
        String name = quote(known.get(c).name());
        distant.add("row", "with " + name + " far outside the training range", row.line());
      }
    }
    if (strict || rows.size() < SAMPLE_CELLS / (values.length + 8)) {
      rows.add(values);
      lines.add(row.line());
    }
    return Optional.of(values);
  }

  private String fault(Row row, int c, boolean strict) {
    String cell = row.cell(positions.get(c));
    String name = quote(known.get(c).name());
    if (table.numbers.isMissing(cell)) {
      return "a missing cell in " + name;
    }
    if (known.get(c).column().isCategorical()) {
      return "a category in " + name + " that the model does not know";
    }
    if (strict || table.numbers.isAmbiguous(cell)) {
      throw Row.refusal(row.line(), known.get(c).name(), table.whyNoNumber(cell, row.line()));
    }
    return "a cell in " + name + " that cannot be read as a number";
  }

  /** Finds the category by its text, or a code by its value, since 3 may be saved as 3.0. */
  private double category(Variable column, String cell) {
    int index = column.categories().indexOf(cell);
    double code = index < 0 ? table.numbers.parse(cell) : Double.NaN;
    for (int k = 0; index < 0 && k < column.categories().size(); k++) {
      String own = Cells.canonical(column.categories().get(k));
      index =
          own.equals(Cells.canonical(cell))
                  || (!Double.isNaN(code) && NumberUtils.toDouble(own, Double.NaN) == code)
              ? k
              : -1;
    }
    return index < 0 || table.numbers.isCode(cell) ? Double.NaN : index;
  }
}
