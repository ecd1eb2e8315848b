package org.plumbline.reports.fit;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.plumbline.core.train.Model;
import org.plumbline.core.train.Variable;
import org.plumbline.reports.cli.ExitStatus;
import org.plumbline.reports.table.CsvOutput;
import org.plumbline.reports.table.ModelTable;
import org.plumbline.reports.table.TableFormat;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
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

  @Option(
      names = "--key",
      paramLabel = "COL",
      description = "A column to copy in front of the predictions, such as an id. Repeatable.")
  private List<String> keys = new ArrayList<>();

  @Mixin private TableFormat format;

  @Override
  public Integer call() throws IOException {
    Model model = ModelFiles.read(modelFile);
    Predictions predictions = new Predictions(model, command.commandLine().getOut());
    List<String> notes;
    try {
      notes = ModelTable.stream(file, format, model, keys, predictions::name, predictions::write);
    } finally {
      predictions.csv.flush();
    }
    if (predictions.out.checkError()) {
      throw new IllegalArgumentException(
          "cannot write the predictions: the output is closed or full");
    }
    if (predictions.answered == 0) {
      String cause = notes.isEmpty() ? "there are no rows of data" : String.join(", ", notes);
      throw new IllegalArgumentException(file + ": no row is complete: " + cause);
    }
    notes.forEach(note -> command.commandLine().getErr().println("note: " + note));
    return ExitStatus.OK;
  }

  private static final class Predictions {
    private final Model model;
    private final List<Variable> targets;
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
    }

    void name(List<String> keys) {
      keys.forEach(key -> header.add(CsvOutput.text(key)));
      for (Variable target : targets) {
        header.add(CsvOutput.text(target.name()));
        // Of two categories, only the second has an output.
        target.categories().stream()
            .skip(target.width() == 1 ? 1 : 0)
            .forEach(category -> header.add("P(" + target.name() + "=" + category + ")"));
      }
    }

    boolean write(List<String> keys, Optional<double[]> inputs) {
      // Written with the first row, so that a table which does not fit the model prints nothing.
      if (rows++ == 0) {
        csv.writeRecord(header);
      }
      List<String> cells = new ArrayList<>(keys);
      cells.replaceAll(CsvOutput::text);
      if (inputs.isPresent()) {
        answered++;
        add(model.predict(inputs.get()), cells);
      }
      // Readers skip a blank line, which would shift every later prediction.
      cells.addAll(Collections.nCopies(header.size() - cells.size(), "NA"));
      csv.writeRecord(cells);
      return rows % ROWS_BETWEEN_CHECKS != 0 || !out.checkError();
    }

    private void add(double[] predicted, List<String> cells) {
      int next = 0;
      for (Variable target : targets) {
        double[] own = Arrays.copyOfRange(predicted, next, next + target.width());
        next += own.length;
        if (target.isCategorical()) {
          cells.add(CsvOutput.text(target.categories().get(Variable.likeliest(own))));
        }
        Arrays.stream(own).mapToObj(CsvOutput::number).forEach(cells::add);
      }
    }
  }
}
