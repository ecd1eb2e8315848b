package org.plumbline.reports.table;

import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.plumbline.reports.table.TableFormat.DecimalMark;
import org.plumbline.reports.table.TableFormat.Separator;

/** Reads the numbers of one file, which has one decimal mark throughout. */
final class NumberParser {
  private static final Pattern WITH_POINT = grammar("\\.", ",");
  private static final Pattern WITH_COMMA = grammar(",", "\\.");
  private static final String SPACING = " \u00a0\u202f'’";
  private static final int LONGEST = 400;

  private final Separator separator;
  private @Nullable DecimalMark mark;

  /** Takes the given mark, or else the one that most of the sample's numbers need. */
  NumberParser(@Nullable DecimalMark given, Separator separator, List<Row> sample) {
    this.separator = separator;
    mark = given;
    if (given == null) {
      List<DecimalMark> votes =
          sample.stream()
              .flatMap(row -> row.cells().stream())
              .filter(cell -> fits(cell, DecimalMark.POINT) != fits(cell, DecimalMark.COMMA))
              .map(cell -> fits(cell, DecimalMark.POINT) ? DecimalMark.POINT : DecimalMark.COMMA)
              .toList();
      long commas = votes.stream().filter(vote -> vote == DecimalMark.COMMA).count();
      if (!votes.isEmpty()) {
        mark = 2 * commas > votes.size() ? DecimalMark.COMMA : DecimalMark.POINT;
      }
    }
  }

  private static Pattern grammar(String decimal, String thousands) {
    String whole = "(?:\\d+|[1-9]\\d{0,2}(?:[" + thousands + " \u00a0\u202f'’]\\d{3})+)";
    String fraction = decimal + "\\d+";
    String bareMark = decimal.equals(",") ? "" : "|\\.";
    return Pattern.compile(
        "[-+−]?(?:"
            + whole
            + "(?:"
            + fraction
            + bareMark
            + ")?|"
            + fraction
            + ")(?:[eE][-+−]?\\d+)?");
  }

  /** Returns whether the cell is a number under either decimal mark. */
  static boolean isNumber(String cell) {
    return fits(cell, DecimalMark.POINT) || fits(cell, DecimalMark.COMMA);
  }

  private static boolean fits(String cell, DecimalMark mark) {
    return isPlain(cell, mark)
        || (cell.length() <= LONGEST
            && (mark == DecimalMark.POINT ? WITH_POINT : WITH_COMMA).matcher(cell).matches());
  }

  /** Recognizes the usual cell, digits with one mark among them, far sooner than the grammar. */
  private static boolean isPlain(String cell, DecimalMark mark) {
    char decimal = mark == DecimalMark.POINT ? '.' : ',';
    int marks = 0;
    boolean endsInDigit = false;
    for (int i = cell.startsWith("-") ? 1 : 0; i < cell.length(); i++) {
      char c = cell.charAt(i);
      endsInDigit = c >= '0' && c <= '9';
      if (!endsInDigit && (c != decimal || ++marks > 1)) {
        return false;
      }
    }
    return endsInDigit;
  }

  boolean usesDecimalComma() {
    return mark == DecimalMark.COMMA;
  }

  /** Returns the cell's value, or NaN if it is no number in this file or could be two. */
  double parse(String cell) {
    if (mark == null && StringUtils.containsAny(cell, '.', ',')) {
      mark = markShownBy(cell);
      if (mark == null) {
        return Double.NaN;
      }
    }
    DecimalMark used = usesDecimalComma() ? DecimalMark.COMMA : DecimalMark.POINT;
    if (isPlain(cell, used)) {
      return Double.parseDouble(cell.replace(',', '.'));
    }
    if (!fits(cell, used)) {
      return Double.NaN;
    }
    String digits = StringUtils.replaceChars(cell, SPACING + (usesDecimalComma() ? '.' : ','), "");
    return Double.parseDouble(digits.replace(',', '.').replace('−', '-'));
  }

  private @Nullable DecimalMark markShownBy(String cell) {
    boolean point = fits(cell, DecimalMark.POINT);
    if (point != fits(cell, DecimalMark.COMMA)) {
      return point ? DecimalMark.POINT : DecimalMark.COMMA;
    }
    // Semicolons come from the countries where 1.234 is a thousand and more.
    return point && cell.contains(".") && separator != Separator.SEMICOLON
        ? DecimalMark.POINT
        : null;
  }

  /** Says why {@link #parse} refused a cell that {@link #isNumber} accepts. */
  String doubt(String cell) {
    return Cells.quote(cell)
        + (mark == null
            ? " could have a decimal mark or a thousands separator"
            : " does not fit the decimal " + (usesDecimalComma() ? "comma" : "point") + " in use")
        + "; settle it with --decimal point or --decimal comma";
  }
}
