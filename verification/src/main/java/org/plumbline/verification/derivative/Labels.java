package org.plumbline.verification.derivative;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;

/** Names the entries of a derivative in the user's words. */
final class Labels {
  private static final int MOST_RUNS = 4;

  /** The kinds of derivative, by how their entries are named. */
  enum Form {
    /** One row, with an entry for each input. */
    GRADIENT,
    /** A row for each output. */
    MATRIX,
    /** One row, which is a random sum of a matrix's rows. */
    SUMMED_ROWS,
    /** One column, with an entry for each output. */
    PRODUCT
  }

  final String derivative;
  private final Form form;
  private final int columns;
  private final List<Tensor> inputs;
  private final List<Tensor> outputs;

  Labels(String derivative, Form form, int columns, List<Tensor> inputs, List<Tensor> outputs) {
    this.derivative = derivative;
    this.form = form;
    this.columns = columns;
    this.inputs = inputs;
    this.outputs = outputs;
  }

  /** Refuses tensors that do not hold as many numbers as the array that they name. */
  static void requireSize(String role, List<Tensor> tensors, int size) {
    long named = tensors.stream().mapToLong(Tensor::size).sum();
    if (!tensors.isEmpty() && named != size) {
      throw new IllegalArgumentException(
          "the shapes of the " + role + " hold " + named + " numbers, but there are " + size);
    }
  }

  boolean rowsAreSummed() {
    return form == Form.SUMMED_ROWS;
  }

  int row(int index) {
    return rowsAreSummed() ? -1 : index / columns;
  }

  int column(int index) {
    return index % columns;
  }

  /** Returns the tensors that the report sums up. */
  List<Tensor> tensors() {
    return inputs;
  }

  /** Returns the number of the tensor that an entry belongs to, or 0 if there are none. */
  int tensorOf(int index) {
    int rest = position(index);
    int tensor = 0;
    while (tensor < inputs.size() && rest >= inputs.get(tensor).size()) {
      rest -= inputs.get(tensor++).size();
    }
    return tensor;
  }

  /** Returns an entry's place among the numbers of the tensors. */
  int position(int index) {
    return form == Form.PRODUCT ? index : column(index);
  }

  /** Splits columns, which are in order, where a new tensor starts. */
  List<int[]> byTensor(int[] group) {
    List<int[]> parts = new ArrayList<>();
    int from = 0;
    int end = 0;
    for (Tensor tensor : inputs) {
      end += tensor.size();
      int found = Arrays.binarySearch(group, end);
      int to = found < 0 ? -found - 1 : found;
      if (to > from) {
        parts.add(Arrays.copyOfRange(group, from, to));
      }
      from = to;
    }
    return inputs.isEmpty() ? List.of(group) : parts;
  }

  /** Returns "entry 3", "hidden.bias[3]", "row 1, column 2" or "d y[1] / d x[2]". */
  String name(int index) {
    if (form != Form.MATRIX) {
      return name(inputs, position(index), rowsAreSummed() ? "column " : "entry ");
    }
    String row = name(outputs, row(index), "row ");
    String column = name(inputs, column(index), "column ");
    return inputs.isEmpty() || outputs.isEmpty() || derivative.equals("Hessian")
        ? row + ", " + column
        : "d " + row + " / d " + column;
  }

  /** Returns a phrase for several entries, such as "entries 40 to 47". */
  String names(BitSet entries) {
    boolean numbered = inputs.isEmpty() && form != Form.MATRIX;
    List<String> runs = new ArrayList<>();
    int from = entries.nextSetBit(0);
    while (from >= 0 && runs.size() < MOST_RUNS) {
      int to = entries.nextClearBit(from) - 1;
      String first = numbered ? String.valueOf(from) : name(from);
      runs.add(from == to ? first : first + " to " + (numbered ? String.valueOf(to) : name(to)));
      from = entries.nextSetBit(to + 1);
    }
    if (entries.cardinality() == 1) {
      return name(entries.nextSetBit(0));
    }
    String more =
        from < 0
            ? ""
            : String.format(
                Locale.ROOT, " and %,d more", entries.get(from, entries.length()).cardinality());
    String noun = rowsAreSummed() ? "columns " : "entries ";
    return (numbered ? noun : "") + String.join(form == Form.MATRIX ? "; " : ", ", runs) + more;
  }

  /** Returns a sentence. It keeps the case of a user's name at its start. */
  String sentence(String text) {
    boolean own = text.matches("(?s)(entry|entries|rows?|columns?) \\d.*");
    return (own ? text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1) : text) + ".";
  }

  private static String name(List<Tensor> tensors, int position, String noun) {
    int rest = position;
    for (Tensor tensor : tensors) {
      if (rest < tensor.size()) {
        return tensor.nameAt(rest);
      }
      rest -= tensor.size();
    }
    return noun + position;
  }
}
