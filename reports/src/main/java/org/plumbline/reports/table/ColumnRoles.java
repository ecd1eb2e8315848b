package org.plumbline.reports.table;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** Options that say what each column is for. A column is named, or numbered from 1. */
final class ColumnRoles {
  @Option(
      names = "--target",
      paramLabel = "COL",
      description =
          "A column to predict, by name or number from 1 (default: the last). Repeatable.")
  List<String> targets = new ArrayList<>();

  @Option(
      names = "--ignore",
      paramLabel = "COL",
      description = "A column to leave out. Repeatable.")
  List<String> ignored = new ArrayList<>();

  @Option(
      names = "--categorical",
      paramLabel = "COL",
      description = "A column whose cells are categories, exactly as written. Repeatable.")
  List<String> categorical = new ArrayList<>();

  @Option(
      names = "--keep",
      paramLabel = "COL",
      description =
          "A column to use although it is mostly empty, looks like an identifier or has wild values. Repeatable.")
  List<String> kept = new ArrayList<>();
}
