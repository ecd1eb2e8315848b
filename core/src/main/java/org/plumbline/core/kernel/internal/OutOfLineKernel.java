package org.plumbline.core.kernel.internal;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.plumbline.core.network.Activation;

/**
 * Calls a kernel in a way that the JIT cannot inline. Vector code that is inlined into a pass can
 * run into the compiler's limits, and then boxes its vectors for good: several times slower, in
 * some JVMs and not in others. The JIT never looks through a method handle in an instance field.
 */
final class OutOfLineKernel implements Kernel {
  private static final Map<String, MethodHandle> HANDLES = findHandles();

  private final Kernel kernel;
  private final MethodHandle multiply = handle("multiply");
  private final MethodHandle addProducts = handle("addProducts");
  private final MethodHandle addDot = handle("addDot");
  private final MethodHandle fold = handle("fold");
  private final MethodHandle backpropagate = handle("backpropagate");
  private final MethodHandle backpropagateNoise = handle("backpropagateNoise");
  private final MethodHandle addTangent = handle("addTangent");
  private final MethodHandle addBend = handle("addBend");

  OutOfLineKernel(Kernel kernel) {
    this.kernel = kernel;
  }

  private static Map<String, MethodHandle> findHandles() {
    Map<String, MethodHandle> handles = new HashMap<>();
    for (Method method : Kernel.class.getMethods()) {
      try {
        handles.put(method.getName(), MethodHandles.lookup().unreflect(method));
      } catch (IllegalAccessException e) {
        throw new LinkageError("cannot reach " + method, e);
      }
    }
    return handles;
  }

  private static MethodHandle handle(String name) {
    return Objects.requireNonNull(HANDLES.get(name), name);
  }

  /** A kernel declares no checked exception. */
  static RuntimeException unchecked(Throwable failure) {
    if (failure instanceof Error error) {
      throw error;
    }
    return (RuntimeException) failure;
  }

  @Override
  public int lanes() {
    return kernel.lanes();
  }

  @Override
  public int width(int count) {
    return kernel.width(count);
  }

  @Override
  public double[] newSums(int slots) {
    return kernel.newSums(slots);
  }

  @Override
  public void multiply(double[] matrix, int offset, double[][] rows, double[][] out, int width) {
    try {
      multiply.invokeExact(kernel, matrix, offset, rows, out, width);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  @Override
  public void addProducts(
      double[][] left, double[][] right, int columns, int width, double[] sums, int slot) {
    try {
      addProducts.invokeExact(kernel, left, right, columns, width, sums, slot);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  @Override
  public void addDot(double[] left, double[] right, int width, double[] sums, int slot) {
    try {
      addDot.invokeExact(kernel, left, right, width, sums, slot);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  @Override
  public void fold(double[] sums, int slots, double[] totals) {
    try {
      fold.invokeExact(kernel, sums, slots, totals);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  /** {@link VectorActivations} takes itself out of line. */
  @Override
  public void activate(Activation activation, double[][] rows, int width) {
    kernel.activate(activation, rows, width);
  }

  @Override
  public void backpropagate(
      Activation activation, double[] y, double[] signal, double scale, double[] delta, int width) {
    try {
      backpropagate.invokeExact(kernel, activation, y, signal, scale, delta, width);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  @Override
  public void backpropagateNoise(
      Activation activation,
      double[] y,
      double[] signal,
      double scale,
      UnitNoise noise,
      double[] delta,
      int width) {
    try {
      backpropagateNoise.invokeExact(kernel, activation, y, signal, scale, noise, delta, width);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  @Override
  public void addTangent(
      Activation activation,
      double[] y,
      double[] du,
      double v,
      double b,
      double[] first,
      double[] second,
      int width) {
    try {
      addTangent.invokeExact(kernel, activation, y, du, v, b, first, second, width);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  @Override
  public void addBend(
      Activation activation,
      double[] y,
      double[] du,
      double[] norms,
      UnitBend factors,
      int width,
      double[] sums,
      int slot) {
    try {
      addBend.invokeExact(kernel, activation, y, du, norms, factors, width, sums, slot);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }
}
