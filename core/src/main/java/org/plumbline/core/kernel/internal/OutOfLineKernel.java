package org.plumbline.core.kernel.internal;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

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
  private final MethodHandle addDots = handle("addDots");
  private final MethodHandle combine = handle("combine");
  private final MethodHandle fold = handle("fold");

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
      double[][] left,
      double[][] right,
      int first,
      int columns,
      int width,
      double[] sums,
      int slot) {
    try {
      addProducts.invokeExact(kernel, left, right, first, columns, width, sums, slot);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  @Override
  public void addDots(double[][] left, double[][] right, int width, double[] sums, int slot) {
    try {
      addDots.invokeExact(kernel, left, right, width, sums, slot);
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

  @Override
  public void combine(
      double[][] out,
      double[][] base,
      double scale,
      double[][] a,
      double[][] b,
      double[][] c,
      int width) {
    try {
      combine.invokeExact(kernel, out, base, scale, a, b, c, width);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  /** {@link VectorActivations} takes itself out of line. */
  @Override
  public void activate(Sigmoid sigmoid, double[][] rows, int width) {
    kernel.activate(sigmoid, rows, width);
  }

  @Override
  public UnitSweep newSweep(Sigmoid sigmoid, int units) {
    return kernel.newSweep(sigmoid, units);
  }
}
