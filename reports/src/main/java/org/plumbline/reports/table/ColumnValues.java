package org.plumbline.reports.table;

import static org.plumbline.benchmarks.io.Excerpts.quote;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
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
  private static final int MAX_CATEGORIES = 200;

  /** A number with leading zeros, or after letters, as in 007 and P12. */
  private static final Pattern CODE = Pattern.compile("0\\d+|\\p{L}+[-_ #]?\\d+");

  private enum Kind {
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
  private final boolean kept;
  private final Map<String, Cell> known = new LinkedHashMap<>();
  private final Map<String, Cell> categories = new LinkedHashMap<>();
  private final int[] counts = new int[Kind.values().length];
  private @Nullable Cell firstNonNumber;
  private double[] numbers = new double[16];
  private short[] codes = new short[16];
  private int size;
  private boolean sawCode;
  private Kind kind = Kind.MISSING;
  int filled;

  ColumnValues(TableStream table, int index, boolean declaredCategorical, boolean kept) {
    this.table = table;
    this.index = index;
    this.declaredCategorical = declaredCategorical;
    this.kept = kept;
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
    boolean missing =
        read == Kind.MISSING
            && (table.numbers.isCode(text)
                || (declaredCategorical ? text.isEmpty() : Cells.isMissing(text)));
    Cell cell =
        new Cell(Cells.canonical(text), line, read, number, missing ? -1 : categories.size());
    if (firstNonNumber == null && read != Kind.MISSING && Double.isNaN(number)) {
      firstNonNumber = cell;
    }
    // Only a whole number or a text can be a code.
    sawCode = sawCode || (!(number % 1 > 0) && CODE.matcher(text).matches());
    if (categories.size() <= MAX_CATEGORIES) {
      cell =
          missing
              ? cell
              : Objects.requireNonNullElse(categories.putIfAbsent(cell.text, cell), cell);
      known.put(text, cell);
    }
    return cell;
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

  boolean isText() {
    return kind == Kind.TEXT;
  }

  String name() {
    return table.names.get(index);
  }

  /** Returns the row's number, or its category's code, or NaN if it is missing. */
  double get(int row) {
    return numbers[row];
  }

  double[] at(int[] rows) {
    return Arrays.stream(rows).mapToDouble(this::get).toArray();
  }

  /** Returns the values that are not missing. */
  DoubleStream values() {
    return Arrays.stream(numbers, 0, size).filter(value -> !Double.isNaN(value));
  }

  /** Returns whether it holds whole numbers that a double tells apart. */
  boolean isWhole() {
    return kind == Kind.NUMBER && values().allMatch(v -> v == Math.rint(v) && Math.abs(v) < 1e18);
  }

  /** Returns whether the cells are written as labels are. */
  boolean holdsCodes() {
    return isText() ? categories.keySet().stream().allMatch(CODE.asMatchPredicate()) : sawCode;
  }

  ColumnRole role() {
    boolean blank = table.names.hasHeader() && !table.names.isNamed(index);
    return kept || declaredCategorical
        ? ColumnRole.MEASUREMENT
        : ColumnRole.of(blank ? "" : name(), this);
  }

  /** Says why it can be neither an input nor a target, and refuses a text among numbers. */
  @Nullable String whyUnreadable() {
    if (kind == Kind.NUMBER) {
      if (firstNonNumber != null) {
        String cause = table.whyNoNumber(firstNonNumber.text, firstNonNumber.firstLine);
        throw Row.refusal(
            firstNonNumber.firstLine,
            name(),
            cause + ", or name the column with --categorical or --ignore");
      }
      return filled == 0 ? "which is empty" : null;
    }
    if (kind == Kind.DATE || categories.size() > MAX_CATEGORIES) {
      return isText() ? "which has more than 200 different texts" : "which holds dates or times";
    }
    boolean names = !declaredCategorical && categories.size() > Math.max(2, 0.9 * filled);
    return names && (kept || 2 * filled >= size) ? "whose texts hardly repeat" : null;
  }

  /** Says why nothing can be learned from it, as from a column of remarks. */
  @Nullable String whyUninformative() {
    if (!kept && 2 * filled < size) {
      return "which is mostly empty (--keep uses it)";
    }
    return values().distinct().limit(2).count() == 1 ? "which is constant" : null;
  }

  @Nullable String whyConstant(int[] rows) {
    return Arrays.stream(rows).allMatch(r -> get(r) == get(rows[0])) ? "which is constant" : null;
  }

  /** Says why it is no input. Numbers such as 20240131 are days of 1900 to 2099. */
  @Nullable String whyUseless() {
    String why = whyUnreadable();
    why = why == null ? whyUninformative() : why;
    boolean days =
        values()
            .allMatch(
                v -> v > 19e6 && v < 21e6 && v % 1 == 0 && v % 10_000 <= 1231 && v % 100 <= 31);
    return why == null && days && !kept ? "which holds dates (--keep uses it)" : why;
  }

  /** Keeps the categories of these rows, sorted so that "no" precedes "yes", and renumbers them. */
  Variable finish(int[] rows) {
    if (kind == Kind.NUMBER) {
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
        throw Row.refusal(cell.firstLine, name(), cause.formatted(quote(cell.text), quote(other)));
      }
    }
  }
}
