package org.plumbline.reports.table;

import static org.apache.commons.lang3.Validate.isTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.plumbline.benchmarks.io.Excerpts;

/** The names of a table's columns. One without a name is "column 3", counting from 1. */
final class ColumnNames {
  private static final int MOST_LISTED = 30;

  private final List<String> header;
  private final List<String> names = new ArrayList<>();

  ColumnNames(Layout layout) {
    header = layout.header;
    for (int c = 0; c < layout.width; c++) {
      String number = "column " + (c + 1);
      String name =
          isNamed(c) ? Cells.canonical(StringUtils.normalizeSpace(header.get(c))) : number;
      while (names.contains(name)) {
        name += " (" + number + ")";
      }
      names.add(name);
    }
  }

  int size() {
    return names.size();
  }

  String get(int column) {
    return names.get(column);
  }

  boolean hasHeader() {
    return !header.isEmpty();
  }

  boolean isNamed(int column) {
    return column < header.size() && !header.get(column).isEmpty();
  }

  /** Finds the column of this name, or else the only one that differs from it in letter case. */
  OptionalInt find(String name) {
    String wanted = Cells.canonical(StringUtils.normalizeSpace(name));
    if (names.contains(wanted)) {
      return OptionalInt.of(names.indexOf(wanted));
    }
    int[] alike = IntStream.range(0, size()).filter(c -> get(c).equalsIgnoreCase(wanted)).toArray();
    return alike.length == 1 ? OptionalInt.of(alike[0]) : OptionalInt.empty();
  }

  /** Returns the columns that an option's values name or number, in their order; * is all. */
  List<Integer> resolve(String option, List<String> references) {
    return references.stream().flatMap(name -> resolve(option, name).boxed()).distinct().toList();
  }

  private IntStream resolve(String option, String reference) {
    int column = find(reference).orElse(NumberUtils.toInt(reference) - 1);
    isTrue(
        (column >= 0 && column < size()) || reference.equals("*"),
        "%s %s is no column's name and no number from 1 to %s; the columns are %s",
        option,
        Excerpts.quote(reference),
        size(),
        listing());
    return column < 0 ? IntStream.range(0, size()) : IntStream.of(column);
  }

  String listing() {
    return names.stream().limit(MOST_LISTED).map(Excerpts::quote).collect(Collectors.joining(", "))
        + (size() > MOST_LISTED ? " and " + (size() - MOST_LISTED) + " more" : "");
  }
}
