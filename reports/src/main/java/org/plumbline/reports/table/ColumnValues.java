package org.plumbline.reports.table;

import static org.plumbline.benchmarks.io.Excerpts.quote;
import static org.plumbline.reports.table.TableErrors.phrase;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.DoubleStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.train.Variable;

/**
 * Collects one column both as numbers and as categories. What most of its cells are decides between
 * them at the end, so the order of the rows plays no part.
 */
final class ColumnValues {
  static final int MAX_CATEGORIES = 200;

  enum Kind {
    NUMBER,
    DATE,
    TEXT,
    MISSING
  }

  /** A cell's text, read once however often it comes. The code is -1 if it is no category. */
  private record Cell(String text, long firstLine, Kind kind, double number, int code) {}

  private final TableStream table;
  final int index;
  private final boolean declaredCategorical;
  private final Map<String, Cell> known = new LinkedHashMap<>();
  private final Map<String, Cell> categories = new LinkedHashMap<>();
  private final int[] counts = new int[Kind.values().length];
  private @Nullable Cell firstNonNumber;
  private double[] numbers = new double[16];
  private short[] codes = new short[16];
  private int size;
  private Kind kind = Kind.MISSING;
  int filled;

  ColumnValues(TableStream table, int index, boolean declaredCategorical) {
    this.table = table;
    this.index = index;
    this.declaredCategorical = declaredCategorical;
  }

  void add(Row row) {
    Cell cell = known.get(row.cell(index));
    if (cell == null) {
      cell = read(row.cell(index), row.line());
    }
    if (size == numbers.length) {
      numbers = Arrays.copyOf(numbers, size + size / 2);
      codes = Arrays.copyOf(codes, numbers.length);
    }
    counts[cell.kind.ordinal()]++;
    numbers[size] = cell.number;
    codes[size++] = (short) cell.code;
  }

  private Cell read(String text, long line) {
    double number = table.numbers.parse(text);
    Kind read = Double.isNaN(number) ? kindOf(text) : Kind.NUMBER;
    boolean missing = read == Kind.MISSING && isMissingCategory(text);
    Cell cell =
        new Cell(Cells.canonical(text), line, read, number, missing ? -1 : categories.size());
    if (firstNonNumber == null && read != Kind.MISSING && Double.isNaN(number)) {
      firstNonNumber = cell;
    }
    if (!hasTooManyTexts()) {
      cell =
          missing
              ? cell
              : Objects.requireNonNullElse(categories.putIfAbsent(cell.text, cell), cell);
      known.put(text, cell);
    }
    return cell;
  }

  private boolean isMissingCategory(String text) {
    return table.numbers.isCode(text)
        || (declaredCategorical ? text.isEmpty() : Cells.isMissing(text));
  }

  /** A number with a unit counts as a number, so that it is refused and makes no category. */
  private Kind kindOf(String text) {
    if (table.numbers.isMissing(text)) {
      return Kind.MISSING;
    }
    if (Cells.isDate(text)) {
      return Kind.DATE;
    }
    return NumberParser.isNumber(text) || Cells.isQuantity(text) ? Kind.NUMBER : Kind.TEXT;
  }

  /** Ends the collecting, and settles the column's kind by what most of its filled cells are. */
  void close() {
    Kind most = Kind.NUMBER;
    for (Kind other : List.of(Kind.DATE, Kind.TEXT)) {
      most = counts[other.ordinal()] > counts[most.ordinal()] ? other : most;
    }
    kind = declaredCategorical ? Kind.TEXT : most;
    for (int r = 0; r < size; r++) {
      numbers[r] = kind == Kind.NUMBER ? numbers[r] : codes[r] < 0 ? Double.NaN : codes[r];
      filled += Double.isNaN(numbers[r]) ? 0 : 1;
    }
  }

  Kind kind() {
    return kind;
  }

  String name() {
    return table.names.get(index);
  }

  /** Returns the row's number, or its category's code, or NaN if it is missing. */
  double get(int row) {
    return numbers[row];
  }

  /** Returns {@link #get} for every row. */
  double[] all() {
    return Arrays.copyOf(numbers, size);
  }

  /** Returns the values that are not missing. */
  DoubleStream values() {
    return Arrays.stream(numbers, 0, size).filter(value -> !Double.isNaN(value));
  }

  boolean hasTooManyTexts() {
    return categories.size() > MAX_CATEGORIES;
  }

  /** Returns whether it holds texts that hardly repeat, from which nothing can be learned. */
  boolean holdsNames() {
    return !declaredCategorical && categories.size() > Math.max(2, 0.9 * filled);
  }

  /** Returns whether every value reads as a day of 1900 to 2099, as 20240131 does. */
  boolean holdsCompactDates() {
    return values()
        .allMatch(v -> v > 19e6 && v < 21e6 && v % 1 == 0 && v % 10_000 <= 1231 && v % 100 <= 31);
  }

  /** Refuses a cell that is no number in a column of numbers. */
  void requireNumbers() {
    if (kind() == Kind.NUMBER && firstNonNumber != null) {
      throw table.refusal(
          firstNonNumber.firstLine,
          index,
          table.whyNoNumber(firstNonNumber.text, firstNonNumber.firstLine)
              + ", or name the column with --categorical or --ignore");
    }
  }

  /** Keeps the categories of these rows, sorted so that "no" precedes "yes", and renumbers them. */
  Variable finish(int[] rows) {
    if (kind() == Kind.NUMBER) {
      return Variable.numeric(name());
    }
    if (!declaredCategorical) {
      refuseLookalikes();
    }
    List<String> texts = List.copyOf(categories.keySet());
    List<String> used =
        Arrays.stream(rows)
            .mapToObj(r -> texts.get((int) numbers[r]))
            .distinct()
            .sorted(
                Comparator.<String>comparingDouble(NumberUtils::toDouble)
                    .thenComparing(String.CASE_INSENSITIVE_ORDER)
                    .thenComparing(Comparator.naturalOrder()))
            .toList();
    int[] renumbered = texts.stream().mapToInt(used::indexOf).toArray();
    for (int r : rows) {
      numbers[r] = renumbered[(int) numbers[r]];
    }
    return new Variable(name(), used);
  }

  /** "Steel" beside "steel" is a slip, but "Aa" beside "aa" is not, so the user has to say. */
  private void refuseLookalikes() {
    Map<String, String> spellings = new HashMap<>();
    for (Cell cell : categories.values()) {
      String folded =
          Normalizer.normalize(cell.text, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
      String other = spellings.putIfAbsent(StringUtils.stripEnd(folded, "."), cell.text);
      if (other != null) {
        String cause = "%s is nearly %s; spell them alike, or keep them apart with --categorical";
        throw table.refusal(cell.firstLine, index, phrase(cause, quote(cell.text), quote(other)));
      }
    }
  }
}
