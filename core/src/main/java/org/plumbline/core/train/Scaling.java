package org.plumbline.core.train;

import java.util.ArrayList;
import java.util.List;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.network.Patterns;

/** The map between a table's columns and a network's inputs and outputs. */
public record Scaling(List<ScaledColumn> inputs, List<ScaledColumn> targets) {
  /** Checks that there are inputs and targets, each with a name of its own. */
  public Scaling {
    inputs = List.copyOf(inputs);
    targets = List.copyOf(targets);
    Dataset.checkedColumns(columns(inputs), columns(targets));
  }

  /** Standardizes on these rows. Targets of tanh outputs go to [-1, 1] instead. */
  public static Scaling of(Dataset data, OutputKind output) {
    List<ScaledColumn> inputs = new ArrayList<>();
    for (Column column : data.inputs()) {
      int c = inputs.size();
      inputs.add(ScaledColumn.standardized(column, data.rows(), r -> data.input(r, c)));
    }
    List<ScaledColumn> targets = new ArrayList<>();
    for (Column column : data.targets()) {
      int m = targets.size();
      targets.add(
          output == OutputKind.TANH
              ? ScaledColumn.forTanhOutput(column, data.rows(), r -> data.target(r, m))
              : ScaledColumn.standardized(column, data.rows(), r -> data.target(r, m)));
    }
    return new Scaling(inputs, targets);
  }

  /** Returns the input columns without their scales. */
  public List<Column> inputColumns() {
    return columns(inputs);
  }

  /** Returns the target columns without their scales. */
  public List<Column> targetColumns() {
    return columns(targets);
  }

  /** Returns the number of network inputs. */
  public int width() {
    return inputs.stream().mapToInt(input -> input.column().width()).sum();
  }

  /** Returns the rows in the network's units. They must have this scaling's columns. */
  public Patterns patterns(Dataset data) {
    requireColumnsOf(data);
    int[] columnOf = new int[width()];
    int[] offsetOf = new int[columnOf.length];
    int next = 0;
    for (int c = 0; c < inputs.size(); c++) {
      for (int offset = 0; offset < inputs.get(c).column().width(); offset++) {
        columnOf[next] = c;
        offsetOf[next++] = offset;
      }
    }
    return Patterns.of(
        data.rows(),
        columnOf.length,
        targets.size(),
        (r, i) -> inputs.get(columnOf[i]).toNetwork(data.input(r, columnOf[i]), offsetOf[i]),
        (r, m) -> targets.get(m).toNetwork(data.target(r, m), 0));
  }

  void requireColumnsOf(Dataset data) {
    if (!data.inputs().equals(inputColumns()) || !data.targets().equals(targetColumns())) {
      throw new IllegalArgumentException(
          "the rows must have the inputs " + inputColumns() + " and targets " + targetColumns());
    }
  }

  private static List<Column> columns(List<ScaledColumn> scaled) {
    return scaled.stream().map(ScaledColumn::column).toList();
  }
}
