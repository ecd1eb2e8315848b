package org.plumbline.reports.table;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Options that settle how a table is written. What they leave open is read from the file. */
public final class TableFormat {
  /** What stands between cells, in order of preference when two fit equally well. */
  enum Separator {
    TAB('\t'),
    SEMICOLON(';'),
    PIPE('|'),
    COMMA(','),
    SPACE(' ');

    final char character;

    Separator(char character) {
      this.character = character;
    }

    String plural() {
      return name().toLowerCase(Locale.ROOT) + "s";
    }
  }

  enum DecimalMark {
    POINT,
    COMMA
  }

  enum Answer {
    YES,
    NO
  }

  @Option(
      names = "--separator",
      paramLabel = "NAME",
      description = "What separates cells: comma, semicolon, tab, pipe or space.")
  @Nullable Separator separator;

  @Option(names = "--decimal", paramLabel = "point|comma", description = "The decimal mark.")
  @Nullable DecimalMark decimal;

  @Option(
      names = "--header",
      paramLabel = "yes|no",
      description = "Whether the first row, after --skip, names the columns.")
  @Nullable Answer header;

  @Option(names = "--skip", paramLabel = "LINES", description = "Lines to skip at the top.")
  int skip;

  @Option(
      names = "--missing",
      paramLabel = "VALUE",
      description = "A code that stands for a missing cell, such as -200. Repeatable.")
  List<String> missing = new ArrayList<>();

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The table's character set, such as windows-1252 (default: UTF-8).")
  Charset encoding = StandardCharsets.UTF_8;
}
