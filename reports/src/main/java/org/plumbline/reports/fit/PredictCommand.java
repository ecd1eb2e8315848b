package org.plumbline.reports.fit;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.plumbline.core.train.Column;
import org.plumbline.core.train.Model;
import org.plumbline.reports.cli.ExitStatus;
import org.plumbline.reports.table.CsvOutput;
import org.plumbline.reports.table.ModelTable;
import org.plumbline.reports.table.TableFormat;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code plumbline predict}: writes a row of predictions for each row of a table, as it reads. */
@Command(
    name = "predict",
    description = "Writes a model's predictions for a table as CSV to standard output.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footer = {
      "%nExample:",
      "  plumbline predict pendulum.json examples/pendulum.csv > periods.csv"
    })
public final class PredictCommand implements Callable<Integer> {
  private static final int ROWS_BETWEEN_CHECKS = 1024;

  @Spec private CommandSpec command;

  @Parameters(index = "0", paramLabel = "MODEL", description = "A model that fit saved.")
  private Path modelFile;

  @Parameters(
      index = "1",
      paramLabel = "TABLE",
      description = "Rows with the model's input columns, in any order.")
  private Path file;

  @Mixin private TableFormat format;

  @Override
  public Integer call() throws IOException {
    Model model = ModelFiles.read(modelFile);
    Predictions predictions = new Predictions(model, command.commandLine().getOut());
    List<String> notes;
    try {
      notes = ModelTable.stream(file, format, model.scaling(), predictions::write);
    } finally {
      predictions.csv.flush();
    }
    predictions.requireWritten();
    if (predictions.answered == 0) {
      throw new IllegalArgumentException(
          file + ": no row is complete: " + String.join(", ", notes));
    }
    notes.forEach(
        note -> command.commandLine().getErr().println("note: no prediction for " + note));
    return ExitStatus.OK;
  }

  private static final class Predictions {
    private final Model model;
    private final List<Column> targets;
    private final PrintWriter out;
    private final CsvWriter csv;
    private final List<String> header = new ArrayList<>();
    private long rows;
    private long answered;

    Predictions(Model model, PrintWriter out) {
      this.model = model;
      this.out = out;
      targets = model.scaling().targetColumns();
      csv = CsvOutput.on(out);
      for (Column target : targets) {
        header.add(CsvOutput.text(target.name()));
        if (target.isCategorical()) {
          header.add("P(" + target.name() + "=" + target.categories().get(1) + ")");
        }
      }
    }

    void write(Optional<double[]> inputs) {
      // Written with the first row, so that a table which does not fit the model prints nothing.
      if (rows++ == 0) {
        csv.writeRecord(header);
      }
      if (inputs.isPresent()) {
        answered++;
        csv.writeRecord(cells(model.predict(inputs.get())));
      } else {
        // Readers skip a blank line, which would shift every later prediction.
        csv.writeRecord(Collections.nCopies(header.size(), "NA"));
      }
      if (rows % ROWS_BETWEEN_CHECKS == 0) {
        requireWritten();
      }
    }

    void requireWritten() {
      if (out.checkError()) {
        throw new IllegalArgumentException(
            "cannot write the predictions: the output is closed or full");
      }
    }

    private List<String> cells(double[] predicted) {
      List<String> cells = new ArrayList<>();
      for (int m = 0; m < predicted.length; m++) {
        if (targets.get(m).isCategorical()) {
          cells.add(CsvOutput.text(targets.get(m).categories().get(predicted[m] > 0.5 ? 1 : 0)));
        }
        cells.add(CsvOutput.number(predicted[m]));
      }
      return cells;
    }
  }
}
