package org.plumbline.core.kernel.internal;

import java.lang.System.Logger.Level;
import org.plumbline.core.internal.Require;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.internal.PatternBlock;

/** Finds the kernels. The vector ones are loaded by name, so nothing else needs their module. */
public final class Kernels {
  /** Whether the JVM was started with the vector module. */
  public static final boolean HAS_VECTOR_MODULE =
      ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();

  private static final String MISSING_MODULE =
      "the vector kernel needs the JVM flag --add-modules=jdk.incubator.vector";

  private Kernels() {}

  /** Returns a new kernel for so many patterns and slots, or throws if this JVM cannot run it. */
  public static Kernel of(boolean vector, int patterns, int slots) {
    return vector
        ? newVectorCode("VectorKernel", Kernel.class, patterns, slots)
        : new ScalarKernel(patterns, slots);
  }

  /** Returns a new kernel for a problem that it suits. A level is half of a layer's variance. */
  public static SmallKernel small(
      Network network, PatternBlock block, double[] w, double[] levels) {
    return newVectorCode("VectorSmallKernel", SmallKernel.class, network, block, w, levels);
  }

  /** Returns a new matrix, on vectors if they are wanted and its rows are long enough to gain. */
  public static SymmetricMatrix symmetricMatrix(boolean vector, int dimension) {
    return vector && dimension >= 32 && Processor.HAS_FUSED_VECTORS
        ? newVectorCode("VectorSymmetricMatrix", SymmetricMatrix.class, dimension)
        : new SymmetricMatrix(dimension);
  }

  private static <T> T newVectorCode(String name, Class<T> type, Object... arguments) {
    Require.that(HAS_VECTOR_MODULE, MISSING_MODULE);
    try {
      Class<?> code = Class.forName(Kernels.class.getPackageName() + "." + name);
      return type.cast(code.getDeclaredConstructors()[0].newInstance(arguments));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot load the vector kernel", e);
    }
  }

  /** Returns whether the vector kernel is the faster once warm. The first call logs why not. */
  public static boolean prefersVectors() {
    return Preference.VECTORS;
  }

  private static final class Processor {
    static final boolean HAS_FUSED_VECTORS =
        JvmFlags.hasFusedMultiplyAdd() && of(true, 1, 0).lanes > 1;
  }

  private static final class Preference {
    static final boolean VECTORS = choose();

    private static boolean choose() {
      String reason = "this processor has no vectors of doubles";
      if (!HAS_VECTOR_MODULE) {
        reason = MISSING_MODULE;
      } else if (!JvmFlags.hasOptimizingCompiler()) {
        reason = "the vector kernel needs the optimizing compiler, which is off";
      } else if (of(true, 1, 0).lanes > 1) {
        return true;
      }
      System.getLogger("org.plumbline.core")
          .log(Level.WARNING, "Plumbline uses its slower scalar kernel: " + reason);
      return false;
    }
  }
}
