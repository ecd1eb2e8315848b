package org.plumbline.verification.derivative;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.plumbline.core.internal.Require;

/** Names the entries of a derivative in the user's words. */
final class Labels {
  private static final int MOST_RUNS = 4;
  private static final int MOST_SENTENCES = 10;

  final String derivative;

  /** What one claim stands for: an entry, or the sum of a column or a row. */
  final String noun;

  final String plural;

  /** The tensors that the report sums up, and the claims in one row of them. */
  final List<Tensor> tensors;

  final int width;
  private final boolean matrix;
  private final int columns;
  private final NavigableMap<Integer, Tensor> inputs;
  private final NavigableMap<Integer, Tensor> outputs;

  Labels(String derivative, BasePoint base) {
    this.derivative = derivative;
    Products products = base.subject.products();
    noun = products == null || !products.summed ? "entry" : products.transposed ? "row" : "column";
    plural = noun.equals("entry") ? "entries" : noun + "s";
    matrix = noun.equals("entry") && base.byAxes() && !derivative.equals("gradient");
    columns = base.columns;
    width = base.byAxes() ? columns : base.rows;
    tensors = width == base.point.length ? base.options.inputs : List.of();
    inputs = byStart("inputs", base.options.inputs, base.point.length);
    List<Tensor> named = derivative.equals("Jacobian") ? base.options.outputs : List.of();
    outputs =
        derivative.equals("Hessian")
            ? inputs
            : byStart("outputs", named, base.function.valuesAtPoint.length);
  }

  static String count(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  int row(int index) {
    return noun.equals("column") ? -1 : noun.equals("row") ? index : index / columns;
  }

  int column(int index) {
    return noun.equals("row") ? -1 : index % columns;
  }

  /** Splits columns, which are in order, where a new tensor starts. */
  List<int[]> byTensor(int[] group) {
    List<int[]> parts = new ArrayList<>();
    for (int from = 0; from < group.length; from += parts.get(parts.size() - 1).length) {
      Integer next = inputs.higherKey(group[from]);
      int end = next == null ? columns : next;
      parts.add(Arrays.stream(group, from, group.length).takeWhile(k -> k < end).toArray());
    }
    return parts;
  }

  /** Returns "entry 3", "hidden.bias[3]", "row 1, column 2" or "d y[1] / d x[2]". */
  String name(int index) {
    if (!matrix) {
      return tensors.isEmpty() ? noun + " " + index : name(inputs, index, "");
    }
    String row = name(outputs, row(index), "row ");
    String column = name(inputs, column(index), "column ");
    return inputs.isEmpty() || outputs.isEmpty() || derivative.equals("Hessian")
        ? row + ", " + column
        : "d " + row + " / d " + column;
  }

  /** Returns a phrase for several entries, such as "entries 40 to 47". */
  String names(BitSet entries) {
    boolean numbered = tensors.isEmpty() && !matrix && entries.cardinality() > 1;
    IntFunction<String> name = numbered ? String::valueOf : this::name;
    List<String> runs = new ArrayList<>();
    int from = entries.nextSetBit(0);
    while (from >= 0 && runs.size() < MOST_RUNS) {
      int to = entries.nextClearBit(from) - 1;
      runs.add(name.apply(from) + (from == to ? "" : " to " + name.apply(to)));
      from = entries.nextSetBit(to + 1);
    }
    int rest = from < 0 ? 0 : entries.get(from, entries.length()).cardinality();
    return (numbered ? plural + " " : "")
        + String.join(matrix ? "; " : ", ", runs)
        + (rest == 0 ? "" : " and " + count(rest) + " more");
  }

  /** Returns a sentence for each set of entries of which the same is said, the largest first. */
  List<String> sentences(BitSet entries, IntFunction<String> said) {
    Map<String, BitSet> alike = new LinkedHashMap<>();
    entries.stream()
        .forEach(k -> alike.computeIfAbsent(said.apply(k), text -> new BitSet()).set(k));
    return alike.entrySet().stream()
        .sorted(Comparator.comparingInt(group -> -group.getValue().cardinality()))
        .limit(MOST_SENTENCES)
        .map(group -> sentence(group.getValue(), ": " + group.getKey()))
        .toList();
  }

  /** Keeps the case of a user's name at the start. */
  private String sentence(BitSet entries, String said) {
    boolean several = entries.cardinality() > 1;
    String text =
        names(entries) + (several ? said.replace(": " + Diagnoser.FACTOR, " are ") : said) + ".";
    boolean own = text.matches("(?s)(entry|entries|rows?|columns?) \\d.*");
    return own ? text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1) : text;
  }

  private static String name(NavigableMap<Integer, Tensor> tensors, int position, String word) {
    Map.Entry<Integer, Tensor> found = tensors.floorEntry(position);
    return found == null ? word + position : found.getValue().nameAt(position - found.getKey());
  }

  /** Refuses tensors that do not hold as many numbers as the array that they name. */
  private static NavigableMap<Integer, Tensor> byStart(
      String role, List<Tensor> tensors, int size) {
    NavigableMap<Integer, Tensor> starts = new TreeMap<>();
    long named = 0;
    for (Tensor tensor : tensors) {
      starts.put((int) named, tensor);
      named += tensor.size();
    }
    String message = "the shapes of the %s hold %s numbers, but there are %s";
    Require.that(tensors.isEmpty() || named == size, message, role, named, size);
    return starts;
  }
}
