package org.plumbline.reports.table;

import static org.plumbline.benchmarks.io.Excerpts.quote;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoublePredicate;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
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
  private static final Pattern CODE = Pattern.compile("\\p{L}+[-_ #]?\\d+");

  private enum Form {
    NUMBER,
    DATE,
    TEXT,
    MISSING
  }

  /** A text and where it first stands. The code is its place among the categories, or -1. */
  private record Spelling(String text, long line, Form kind, double number, int code) {}

  private final TableStream table;
  final int index;
  final boolean declaredCategorical;
  final boolean kept;
  private final Map<String, Spelling> categories = new LinkedHashMap<>();
  private final int[] counts = new int[Form.values().length];
  private @Nullable Spelling firstNonNumber;
  private double[] numbers = new double[16];
  private short[] codes = new short[16];
  private int size;
  private boolean padded;
  private Form kind = Form.MISSING;
  int filled;

  ColumnValues(TableStream table, int index, boolean declaredCategorical, boolean kept) {
    this.table = table;
    this.index = index;
    this.declaredCategorical = declaredCategorical;
    this.kept = kept;
  }

  void add(Row row) {
    String text = Cells.canonical(row.cell(index));
    Spelling cell = categories.containsKey(text) ? categories.get(text) : read(text, row.line());
    if (size == numbers.length) {
      numbers = Arrays.copyOf(numbers, size + size / 2);
      codes = Arrays.copyOf(codes, numbers.length);
    }
    counts[cell.kind.ordinal()]++;
    numbers[size] = cell.number;
    codes[size++] = (short) cell.code;
  }

  private Spelling read(String text, long line) {
    double number = table.numbers.parse(text);
    Form read = Double.isNaN(number) ? kindOf(text) : Form.NUMBER;
    boolean blank =
        read == Form.MISSING
            && (declaredCategorical ? text.isEmpty() : Cells.MISSING.matcher(text).matches());
    boolean missing = blank || (read == Form.MISSING && table.numbers.isCode(text));
    Spelling cell = new Spelling(text, line, read, number, missing ? -1 : categories.size());
    if (firstNonNumber == null && read != Form.MISSING && Double.isNaN(number)) {
      firstNonNumber = cell;
    }
    if (!missing && categories.size() <= MAX_CATEGORIES) {
      categories.put(text, cell);
    }
    padded |= text.length() > 1 && text.charAt(0) == '0' && StringUtils.isNumeric(text);
    return cell;
  }

  /** A number with a unit counts as a number, so that it is refused and makes no category. */
  private Form kindOf(String text) {
    if (table.numbers.isMissing(text)) {
      return Form.MISSING;
    }
    if (Cells.DATE.matcher(text).matches()) {
      return Form.DATE;
    }
    return NumberParser.isNumber(text) || Cells.QUANTITY.matcher(text).matches()
        ? Form.NUMBER
        : Form.TEXT;
  }

  /** Ends the collecting, and settles the column's kind by what most of its filled cells are. */
  void close() {
    List<Form> kinds = List.of(Form.NUMBER, Form.DATE, Form.TEXT);
    Form most = Collections.max(kinds, Comparator.comparing(k -> counts[k.ordinal()]));
    kind = declaredCategorical ? Form.TEXT : most;
    for (int r = 0; r < size; r++) {
      numbers[r] = kind == Form.NUMBER ? numbers[r] : codes[r] < 0 ? Double.NaN : codes[r];
      filled += Double.isNaN(numbers[r]) ? 0 : 1;
    }
  }

  boolean isText() {
    return kind == Form.TEXT;
  }

  String name() {
    return table.names.get(index);
  }

  /** Returns the row's number, or its category's code, or NaN if it is missing. */
  double get(int row) {
    return numbers[row];
  }

  /** Returns the values that are not missing. */
  DoubleStream values() {
    return Arrays.stream(numbers, 0, size).filter(value -> !Double.isNaN(value));
  }

  /** Returns whether it holds whole numbers that a double tells apart. */
  boolean isWhole() {
    return kind == Form.NUMBER && values().allMatch(v -> v == Math.rint(v) && Math.abs(v) < 1e18);
  }

  /** Returns whether the cells are written as labels are, such as 007 and P12. */
  boolean holdsCodes() {
    return isText() ? categories.keySet().stream().allMatch(CODE.asMatchPredicate()) : padded;
  }

  /**
   * Returns whether each value goes with just one of the other column, as a school's number does
   * with its town. Ranges of a measurement do so too, but then the other's values do not come back.
   */
  boolean isKeyOf(ColumnValues other) {
    Map<Double, Double> paired = new TreeMap<>();
    for (int r = 0; r < size; r++) {
      Double before = Double.isNaN(get(r) + other.get(r)) ? null : paired.put(get(r), other.get(r));
      if (before != null && before != other.get(r)) {
        return false;
      }
    }
    double[] along = paired.values().stream().mapToDouble(Double::doubleValue).toArray();
    long changes = IntStream.range(1, along.length).filter(i -> along[i] != along[i - 1]).count();
    boolean known = other.kind == Form.NUMBER || other.categories.size() <= MAX_CATEGORIES;
    return known && changes > WildValues.different(along).length + 2;
  }

  /** Says why it can be neither an input nor a target, and refuses a text among numbers. */
  @Nullable String whyUnreadable() {
    Spelling odd = firstNonNumber;
    if (kind == Form.NUMBER && odd != null) {
      String remedy = ", or name the column with --categorical or --ignore";
      throw Row.refusal(odd.line, name(), table.whyNoNumber(odd.text, odd.line) + remedy);
    } else if (kind == Form.NUMBER) {
      return filled == 0 ? "which is empty" : null;
    }
    if (kind == Form.DATE || categories.size() > MAX_CATEGORIES) {
      return isText() ? "which has more than 200 different texts" : "which holds dates or times";
    }
    boolean names = !declaredCategorical && categories.size() > Math.max(2, 0.9 * filled);
    return names && (kept || 2 * filled >= size) ? "whose texts hardly repeat" : null;
  }

  /** Returns whether it is constant or mostly empty, as a column of remarks is. */
  boolean saysLittle() {
    return (!kept && 2 * filled < size) || values().distinct().limit(2).count() == 1;
  }

  /** Says why it is no input. Numbers such as 20240131 are days of 1900 to 2099. */
  @Nullable String whyUseless() {
    String why = whyUnreadable();
    if (why == null && saysLittle()) {
      return kept || 2 * filled >= size
          ? "which is constant"
          : "which is mostly empty (--keep uses it)";
    }
    DoublePredicate day = v -> v > 19e6 && v < 21e6 && v % 10_000 <= 1231 && v % 100 <= 31;
    boolean days = why == null && !kept && isWhole() && values().allMatch(day);
    return days ? "which holds dates (--keep uses it)" : why;
  }

  /** Keeps the categories of these rows, sorted so that "no" precedes "yes", and renumbers them. */
  Variable finish(int[] rows) {
    if (kind == Form.NUMBER) {
      return Variable.numeric(name());
    }
    refuseLookalikes();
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
    for (Spelling cell : categories.values()) {
      String folded =
          Normalizer.normalize(cell.text, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
      String other = spellings.putIfAbsent(StringUtils.stripEnd(folded, "."), cell.text);
      if (other != null && !declaredCategorical) {
        String cause = "%s is nearly %s; spell them alike, or keep them apart with --categorical";
        throw Row.refusal(cell.line, name(), Cells.phrase(cause, quote(cell.text), quote(other)));
      }
    }
  }
}
