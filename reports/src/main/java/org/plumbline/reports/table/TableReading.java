package org.plumbline.reports.table;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.plumbline.core.Progress;
import org.plumbline.core.train.Model;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Reads a table to train on, by options that say what each column is for. */
public final class TableReading {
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

  @Mixin TableFormat format = new TableFormat();

  /** Takes the defaults. */
  public TableReading() {}

  /** Takes the format, and the columns whose wild values are real. */
  public TableReading(TableFormat format, List<String> kept) {
    this.format = format;
    this.kept = kept;
  }

  /** Reads the columns that the options and the file itself choose. */
  public TrainingTable read(Path file, Progress progress) {
    return TableStream.read(
        file, format, List.of(), table -> new TableReader(table, this, progress).read());
  }

  /** Reads the columns of a model with its codes for missing cells. */
  public TrainingTable read(Path file, Model model) {
    return TableStream.read(
        file,
        format,
        model.missingCodes(),
        table -> new ModelTable(table, format, model, true).read(this));
  }
}
