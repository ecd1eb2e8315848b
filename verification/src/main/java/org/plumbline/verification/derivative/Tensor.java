package org.plumbline.verification.derivative;

import java.util.Arrays;
import java.util.List;
import org.plumbline.core.internal.Require;

/**
 * A named block of a function's inputs or outputs, stored row by row. Findings then speak of {@code
 * hidden.bias[3]}, and not of entry 100,355.
 *
 * @param shape the length of each axis; empty for a single number
 */
public record Tensor(String name, List<Integer> shape) {
  public Tensor {
    shape = List.copyOf(shape);
    shape.forEach(length -> Require.atLeast("a length in the shape of " + name, length, 0));
  }

  /** Returns the tensor with this name and shape, as in {@code Tensor.of("weight", 3, 4)}. */
  public static Tensor of(String name, int... shape) {
    return new Tensor(name, Arrays.stream(shape).boxed().toList());
  }

  /** Returns how many numbers it holds, or {@link Integer#MAX_VALUE} if that is fewer. */
  public int size() {
    return (int) shape.stream().mapToDouble(length -> length).reduce(1, (a, b) -> a * b);
  }

  /** Returns the name of the number at an offset, such as {@code weight[2, 0]}. */
  String nameAt(int offset) {
    int[] indices = new int[shape.size()];
    int rest = offset;
    for (int axis = indices.length - 1; axis >= 0; axis--) {
      indices[axis] = rest % shape.get(axis);
      rest /= shape.get(axis);
    }
    return shape.isEmpty() ? name : name + Arrays.toString(indices);
  }
}
