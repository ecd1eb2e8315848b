package org.plumbline.core.train;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.plumbline.core.internal.Require;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.network.Patterns;

/**
 * The map between a table's columns and a network's inputs and outputs.
 *
 * @param output a softmax has an output for each category of its one target; the other kinds have
 *     one for each target
 */
public record Scaling(
    List<ScaledVariable> inputs, List<ScaledVariable> targets, OutputKind output) {
  /** Checks that there are inputs and targets that suit the output, each with a name of its own. */
  public Scaling {
    inputs = List.copyOf(inputs);
    targets = List.copyOf(targets);
    Dataset.checkedColumns(columns(inputs), columns(targets));
    ScaledVariable first = targets.get(0);
    boolean classes =
        targets.size() == 1
            && first.column().isCategorical()
            && first.center() == 0
            && first.scale() == 1;
    if (output == OutputKind.SOFTMAX ? !classes : first.column().width() > 1) {
      throw new IllegalArgumentException(
          "a softmax needs one unscaled target of classes, and three or more classes need a softmax");
    }
  }

  /** Standardizes on these rows. Targets of tanh outputs go to [-1, 1] instead. */
  public static Scaling of(Dataset data, OutputKind output) {
    List<ScaledVariable> inputs = new ArrayList<>();
    for (Variable column : data.inputs()) {
      int c = inputs.size();
      inputs.add(ScaledVariable.standardized(column, data.rows(), r -> data.input(r, c)));
    }
    List<ScaledVariable> targets = new ArrayList<>();
    for (Variable column : data.targets()) {
      int m = targets.size();
      IntToDoubleFunction value = r -> data.target(r, m);
      targets.add(
          switch (column.width() > 1 ? OutputKind.SOFTMAX : output) {
            case LINEAR -> ScaledVariable.standardized(column, data.rows(), value);
            case TANH -> ScaledVariable.forTanhOutput(column, data.rows(), value);
            case SOFTMAX -> new ScaledVariable(column, 0, 1);
          });
    }
    return new Scaling(inputs, targets, output);
  }

  /** Returns this scaling with the inputs' training ranges widened to hold these rows. */
  Scaling covering(Dataset data) {
    requireColumnsOf(data);
    List<ScaledVariable> widened =
        IntStream.range(0, inputs.size())
            .mapToObj(c -> inputs.get(c).covering(data.rows(), r -> data.input(r, c)))
            .toList();
    return new Scaling(widened, targets, output);
  }

  /** Returns the number of network outputs. */
  public int outputs() {
    return output == OutputKind.SOFTMAX
        ? targets.get(0).column().categories().size()
        : targets.size();
  }

  /** Returns what {@link Model#predict} gives, from the network's outputs at this offset. */
  double[] fromNetwork(double[] outputs, int offset) {
    if (output == OutputKind.SOFTMAX) {
      int end = offset + outputs();
      return Arrays.copyOfRange(outputs, end - targets.get(0).column().width(), end);
    }
    double[] values = new double[targets.size()];
    Arrays.setAll(values, m -> targets.get(m).fromNetwork(outputs[offset + m]));
    return values;
  }

  /** Returns a row's inputs in the network's units. */
  double[] toNetwork(double[] row) {
    Require.length("row", row, inputs.size());
    double[] input = new double[width()];
    int next = 0;
    for (int c = 0; c < row.length; c++) {
      ScaledVariable scaled = inputs.get(c);
      double value = scaled.column().checked(row[c]);
      for (int offset = 0; offset < scaled.column().width(); offset++) {
        input[next++] = scaled.toNetwork(value, offset);
      }
    }
    return input;
  }

  /** Returns the input columns without their scales. */
  public List<Variable> inputColumns() {
    return columns(inputs);
  }

  /** Returns the target columns without their scales. */
  public List<Variable> targetColumns() {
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
        outputs(),
        (r, i) -> inputs.get(columnOf[i]).toNetwork(data.input(r, columnOf[i]), offsetOf[i]),
        (r, m) -> target(data, r, m));
  }

  private double target(Dataset data, int row, int m) {
    if (output == OutputKind.SOFTMAX) {
      return data.target(row, 0) == m ? 1 : 0;
    }
    double target = targets.get(m).toNetwork(data.target(row, m), 0);
    if (output == OutputKind.TANH && Math.abs(target) > 1) {
      throw new IllegalArgumentException(
          "the target '"
              + targets.get(m).name()
              + "' has the value "
              + data.target(row, m)
              + ", which is outside the range of the model's outputs");
    }
    return target;
  }

  void requireColumnsOf(Dataset data) {
    if (!data.inputs().equals(inputColumns()) || !data.targets().equals(targetColumns())) {
      throw new IllegalArgumentException(
          "the rows must have the inputs " + inputColumns() + " and targets " + targetColumns());
    }
  }

  private static List<Variable> columns(List<ScaledVariable> scaled) {
    return scaled.stream().map(ScaledVariable::column).toList();
  }
}
