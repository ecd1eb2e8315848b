package org.plumbline.core.train;

import java.util.Arrays;
import java.util.List;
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
  /** Checks that the columns have names of their own, and that the targets suit the output. */
  public Scaling {
    inputs = List.copyOf(inputs);
    targets = List.copyOf(targets);
    Dataset.checkedColumns(columns(inputs), columns(targets));
    ScaledVariable first = targets.get(0);
    boolean classes = targets.size() == 1 && first.column().isCategorical();
    boolean unscaled = first.center() == 0 && first.scale() == 1;
    Require.that(
        output == OutputKind.SOFTMAX ? classes && unscaled : first.column().width() == 1,
        "a softmax needs one unscaled target of classes, and three or more classes need a softmax");
  }

  /** Standardizes on these rows. Targets of tanh outputs go to [-1, 1] instead. */
  public static Scaling of(Dataset data, OutputKind output) {
    return new Scaling(
        data.inputs().stream()
            .map(c -> ScaledVariable.of(c, data.values(c), OutputKind.LINEAR))
            .toList(),
        data.targets().stream().map(c -> ScaledVariable.of(c, data.values(c), output)).toList(),
        output);
  }

  /** Returns this scaling with the inputs' training ranges widened to hold these rows. */
  Scaling covering(Dataset data) {
    requireColumnsOf(data);
    return new Scaling(
        inputs.stream().map(c -> c.covering(data.values(c.column()))).toList(), targets, output);
  }

  public int outputs() {
    int classes = targets.get(0).column().categories().size();
    return output == OutputKind.SOFTMAX ? classes : targets.size();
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

  public List<Variable> inputColumns() {
    return columns(inputs);
  }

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
    int[] columnOf =
        IntStream.range(0, inputs.size()).flatMap(c -> offsets(c).map(k -> c)).toArray();
    int[] offsetOf = IntStream.range(0, inputs.size()).flatMap(this::offsets).toArray();
    Patterns.Source input =
        (r, i) -> inputs.get(columnOf[i]).toNetwork(data.value(r, columnOf[i]), offsetOf[i]);
    return Patterns.of(data.rows(), width(), outputs(), input, (r, m) -> target(data, r, m));
  }

  private IntStream offsets(int column) {
    return IntStream.range(0, inputs.get(column).column().width());
  }

  private double target(Dataset data, int row, int m) {
    if (output == OutputKind.SOFTMAX) {
      return data.target(row, 0) == m ? 1 : 0;
    }
    double value = data.target(row, m);
    double target = targets.get(m).toNetwork(value, 0);
    boolean reached = output == OutputKind.LINEAR || Math.abs(target) <= 1;
    String message = "the target '%s' has the value %s, which the model's outputs cannot reach";
    Require.that(reached, message, targets.get(m).name(), value);
    return target;
  }

  void requireColumnsOf(Dataset data) {
    boolean same = data.inputs().equals(inputColumns()) && data.targets().equals(targetColumns());
    Require.that(
        same, "the rows must have the inputs %s and targets %s", inputColumns(), targetColumns());
  }

  private static List<Variable> columns(List<ScaledVariable> scaled) {
    return scaled.stream().map(ScaledVariable::column).toList();
  }
}
