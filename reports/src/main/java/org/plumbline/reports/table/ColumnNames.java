package org.plumbline.reports.table;

import static org.plumbline.reports.table.TableErrors.phrase;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.plumbline.benchmarks.io.Excerpts;

/** The names of a table's columns. One without a name is "column 3", counting from 1. */
final class ColumnNames {
  private static final int MOST_LISTED = 30;

  private final Path file;
  private final List<String> header;
  private final List<String> names = new ArrayList<>();

  ColumnNames(Path file, Layout layout) {
    this.file = file;
    header = layout.header();
    Set<String> taken = new HashSet<>();
    for (int c = 0; c < layout.width(); c++) {
      String name =
          isNamed(c) ? Cells.canonical(StringUtils.normalizeSpace(header.get(c))) : unnamed(c);
      while (!taken.add(name)) {
        name += " (" + unnamed(c) + ")";
      }
      names.add(name);
    }
  }

  private static String unnamed(int column) {
    return "column " + (column + 1);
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

  /** Returns the columns that an option's values name or number, in their order. */
  List<Integer> resolve(String option, List<String> references) {
    return references.stream().map(reference -> resolve(option, reference)).distinct().toList();
  }

  private int resolve(String option, String reference) {
    OptionalInt named = find(reference);
    if (named.isPresent()) {
      return named.getAsInt();
    }
    int number = reference.matches("\\d{1,9}") ? Integer.parseInt(reference) : 0;
    if (number < 1 || number > size()) {
      throw TableErrors.in(
          file,
          phrase(
              "%s %s is no column's name and no number from 1 to %s; the columns are %s",
              option, Excerpts.quote(reference), size(), listing()));
    }
    return number - 1;
  }

  String listing() {
    return names.stream().limit(MOST_LISTED).map(Excerpts::quote).collect(Collectors.joining(", "))
        + (size() > MOST_LISTED ? " and " + (size() - MOST_LISTED) + " more" : "");
  }
}
