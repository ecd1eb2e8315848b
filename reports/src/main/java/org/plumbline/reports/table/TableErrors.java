package org.plumbline.reports.table;

import java.nio.file.Path;
import java.util.Locale;

/** Refusals of a table, each of which names the file and, where there is one, the line. */
final class TableErrors {
  private TableErrors() {}

  static String phrase(String format, Object... values) {
    return String.format(Locale.ROOT, format, values);
  }

  static IllegalArgumentException in(Path file, String cause) {
    return new IllegalArgumentException(file + ": " + cause);
  }

  static IllegalArgumentException at(Path file, long line, String cause) {
    return new IllegalArgumentException(file + ", line " + line + ": " + cause);
  }
}
