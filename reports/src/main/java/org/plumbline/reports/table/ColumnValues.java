package org.plumbline.reports.table;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.plumbline.core.train.Column;

/** Collects one column as numbers or as categories. A missing cell is NaN. */
final class ColumnValues {
  static final int MAX_CATEGORIES = 200;
  private static final String REMEDY =
      "mend the cell, or name the column with --categorical or --ignore";

  private enum Kind {
    UNKNOWN,
    NUMBERS,
    CATEGORIES,
    /** Texts that hardly repeat, such as names, and too many to keep. */
    LABELS
  }

  private final TableStream table;
  private final int index;
  private final boolean declaredCategorical;
  private final Map<String, Integer> codes = new HashMap<>();
  private final List<String> texts = new ArrayList<>();
  private final List<Long> firstLines = new ArrayList<>();
  private final Tally missing = new Tally();
  private Kind kind;
  private double[] values = new double[16];
  private int size;

  ColumnValues(TableStream table, int index, boolean declaredCategorical) {
    this.table = table;
    this.index = index;
    this.declaredCategorical = declaredCategorical;
    kind = declaredCategorical ? Kind.CATEGORIES : kindOf(table.sample());
  }

  /** Mostly numbers make a column of numbers, whose odd text is then an error, not a category. */
  private Kind kindOf(List<Row> rows) {
    List<String> cells =
        rows.stream().map(row -> row.cell(index)).filter(c -> !Cells.isMissingNumber(c)).toList();
    if (cells.isEmpty()) {
      return Kind.UNKNOWN;
    }
    long numeric =
        cells.stream().filter(c -> NumberParser.isNumber(c) || Cells.isQuantity(c)).count();
    return 2 * numeric >= cells.size() ? Kind.NUMBERS : Kind.CATEGORIES;
  }

  void add(Row row) {
    if (kind == Kind.UNKNOWN) {
      kind = kindOf(List.of(row));
    }
    double value =
        switch (kind) {
          case UNKNOWN -> Double.NaN;
          case NUMBERS -> table.number(row, index, REMEDY);
          case CATEGORIES -> code(row);
          case LABELS -> 0;
        };
    if (Double.isNaN(value)) {
      missing.add(row.line());
    }
    if (size == values.length) {
      values = Arrays.copyOf(values, size + size / 2);
    }
    values[size++] = value;
  }

  private double code(Row row) {
    if (declaredCategorical ? row.cell(index).isEmpty() : Cells.isMissing(row.cell(index))) {
      return Double.NaN;
    }
    String text = Cells.canonical(row.cell(index));
    Integer known = codes.get(text);
    if (known != null) {
      return known;
    }
    if (texts.size() == MAX_CATEGORIES) {
      if (!isLabels()) {
        throw table.refusal(
            row.line(),
            index,
            "there are more than " + MAX_CATEGORIES + " categories; leave it out with --ignore");
      }
      kind = Kind.LABELS;
      return 0;
    }
    codes.put(text, texts.size());
    texts.add(text);
    firstLines.add(row.line());
    return texts.size() - 1;
  }

  int index() {
    return index;
  }

  String name() {
    return table.names().get(index);
  }

  double get(int row) {
    return values[row];
  }

  Tally missing() {
    return missing;
  }

  boolean isEmpty() {
    return missing.count() == size;
  }

  boolean isMostlyEmpty() {
    return 2 * missing.count() > size;
  }

  /** Returns whether it holds texts that hardly repeat, from which nothing can be learned. */
  boolean isLabels() {
    return kind == Kind.LABELS
        || (!declaredCategorical
            && texts.size() > 2
            && texts.size() > 0.9 * (size - missing.count()));
  }

  boolean isConstant() {
    return isConstant(IntStream.range(0, size).filter(r -> !Double.isNaN(values[r])).toArray());
  }

  boolean isConstant(int[] rows) {
    return Arrays.stream(rows).allMatch(r -> values[r] == values[rows[0]]);
  }

  boolean holdsText() {
    return !texts.isEmpty();
  }

  /** Returns whether the values are 0, 1, 2, ... or 1, 2, 3, ... */
  boolean countsRows() {
    return kind == Kind.NUMBERS
        && size > 2
        && (values[0] == 0 || values[0] == 1)
        && IntStream.range(0, size).allMatch(r -> values[r] == values[0] + r);
  }

  boolean holdsDifferentWholeNumbers() {
    return kind == Kind.NUMBERS
        && Arrays.stream(values, 0, size).allMatch(value -> value == Math.rint(value))
        && Arrays.stream(values, 0, size).sorted().distinct().count() == size;
  }

  /** Keeps the categories of these rows, sorted so that "no" precedes "yes", and renumbers them. */
  Column finish(int[] rows) {
    if (!holdsText()) {
      return Column.numeric(name());
    }
    if (!declaredCategorical) {
      refuseLookalikes();
    }
    List<String> categories =
        Arrays.stream(rows)
            .mapToObj(r -> texts.get((int) values[r]))
            .distinct()
            .sorted(String.CASE_INSENSITIVE_ORDER.thenComparing(Comparator.naturalOrder()))
            .toList();
    int[] renumbered = texts.stream().mapToInt(categories::indexOf).toArray();
    for (int r : rows) {
      values[r] = renumbered[(int) values[r]];
    }
    return new Column(name(), categories);
  }

  /** "Steel" beside "steel" is a slip, but "Aa" beside "aa" is not, so the user has to say. */
  private void refuseLookalikes() {
    Map<String, String> spellings = new HashMap<>();
    for (int code = 0; code < texts.size(); code++) {
      String text = texts.get(code);
      String folded = Normalizer.normalize(text, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
      String other = spellings.putIfAbsent(StringUtils.stripEnd(folded, "."), text);
      if (other != null) {
        throw table.refusal(
            firstLines.get(code),
            index,
            Cells.quote(text)
                + " is nearly "
                + Cells.quote(other)
                + "; spell them alike, or keep them apart by naming the column with --categorical");
      }
    }
  }
}
