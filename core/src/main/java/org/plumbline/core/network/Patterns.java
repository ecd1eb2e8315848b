package org.plumbline.core.network;

import java.util.Objects;
import java.util.stream.IntStream;
import org.plumbline.core.internal.Require;
import org.plumbline.core.network.internal.BlockStore;
import org.plumbline.core.network.internal.PatternBlock;

/** An immutable set of inputs with their targets, all finite. It copies the values it is given. */
public final class Patterns extends BlockStore {
  /** A table of numbers, read cell by cell. */
  @FunctionalInterface
  public interface Source {
    /** Returns one cell; both indices count from 0. */
    double at(int pattern, int column);
  }

  private final int count;
  private final int inputs;
  private final int outputs;

  private Patterns(PatternBlock[] blocks, int count, int inputs, int outputs) {
    super(blocks);
    this.count = count;
    this.inputs = inputs;
    this.outputs = outputs;
  }

  /** Returns the patterns whose inputs and targets are the rows of the two arrays. */
  public static Patterns of(double[][] inputs, double[][] targets) {
    Require.atLeast("the number of patterns", inputs.length, 1);
    int count = inputs.length;
    String message = "there are %s rows of inputs, but %s of targets";
    Require.that(targets.length == count, message, count, targets.length);
    for (int p = 0; p < inputs.length; p++) {
      if (inputs[p].length != inputs[0].length || targets[p].length != targets[0].length) {
        Require.length("inputs[" + p + "]", inputs[p], inputs[0].length);
        Require.length("targets[" + p + "]", targets[p], targets[0].length);
      }
    }
    Source input = (p, i) -> inputs[p][i];
    return of(count, inputs[0].length, targets[0].length, input, (p, m) -> targets[p][m]);
  }

  /** Returns so many patterns, reading each cell once: a pattern's inputs, then its targets. */
  public static Patterns of(int count, int inputs, int outputs, Source input, Source target) {
    Require.atLeast("the number of patterns", count, 1);
    double[] inputRow = new double[Require.atLeast("inputs", inputs, 1)];
    double[] targetRow = new double[Require.atLeast("outputs", outputs, 1)];
    PatternBlock[] blocks = new PatternBlock[(count - 1) / PatternBlock.CAPACITY + 1];
    for (int p = 0; p < count; p++) {
      if (p % PatternBlock.CAPACITY == 0) {
        blocks[p / PatternBlock.CAPACITY] = new PatternBlock(inputs, outputs, count - p);
      }
      read("inputs", input, p, inputRow);
      read("targets", target, p, targetRow);
      blocks[p / PatternBlock.CAPACITY].add(inputRow, targetRow);
    }
    return new Patterns(blocks, count, inputs, outputs);
  }

  private static void read(String name, Source source, int pattern, double[] row) {
    for (int column = 0; column < row.length; column++) {
      row[column] = source.at(pattern, column);
      if (!Double.isFinite(row[column])) {
        Require.finite(name + "[" + pattern + "]", row);
      }
    }
  }

  public int count() {
    return count;
  }

  /** Returns the number of inputs of a pattern, the bias not counted. */
  public int inputs() {
    return inputs;
  }

  public int outputs() {
    return outputs;
  }

  /** Returns one input of a pattern; both indices count from 0. */
  public double input(int pattern, int input) {
    return blockOf(pattern)
        .inputs[Objects.checkIndex(input, inputs) + 1][pattern % PatternBlock.CAPACITY];
  }

  /** Returns one target of a pattern; both indices count from 0. */
  public double target(int pattern, int output) {
    return blockOf(pattern).targets[output][pattern % PatternBlock.CAPACITY];
  }

  /** Returns a copy of a pattern's inputs. */
  public double[] inputRow(int pattern) {
    return IntStream.range(0, inputs).mapToDouble(i -> input(pattern, i)).toArray();
  }

  /** Refuses these patterns unless they suit a network of so many inputs and outputs. */
  public void requireShape(int wantedInputs, int wantedOutputs) {
    String message = "the network has %s inputs and %s outputs, but the patterns have %s and %s";
    boolean same = inputs == wantedInputs && outputs == wantedOutputs;
    Require.that(same, message, wantedInputs, wantedOutputs, inputs, outputs);
  }

  /** Returns P_p = 1 + |x|² (Ruiz de Angulo and Torras, "Averaging over networks", eq. 33). */
  public double squaredNorm(int pattern) {
    return blockOf(pattern).squaredNorms[pattern % PatternBlock.CAPACITY];
  }

  /** Returns the listed patterns, in the order given. */
  public Patterns select(int... rows) {
    return of(
        rows.length, inputs, outputs, (p, i) -> input(rows[p], i), (p, m) -> target(rows[p], m));
  }

  private PatternBlock blockOf(int pattern) {
    return PatternBlock.allOf(this)[Objects.checkIndex(pattern, count) / PatternBlock.CAPACITY];
  }
}
