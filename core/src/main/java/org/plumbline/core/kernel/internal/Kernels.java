package org.plumbline.core.kernel.internal;

import java.lang.System.Logger.Level;
import org.plumbline.core.kernel.KernelKind;

/** Finds the kernels. The vector one is loaded by name, so nothing else needs its module. */
public final class Kernels {
  /** Whether the JVM was started with the vector module. */
  public static final boolean HAS_VECTOR_MODULE =
      ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();

  private static final String MISSING_MODULE =
      "the vector kernel needs the JVM flag --add-modules=jdk.incubator.vector";
  private static final String VECTOR_KERNEL = Kernels.class.getPackageName() + ".VectorKernel";

  private Kernels() {}

  /** Returns a new kernel of a kind, or throws if this JVM cannot run it. */
  public static Kernel of(KernelKind kind) {
    if (kind == KernelKind.SCALAR) {
      return new ScalarKernel();
    }
    if (!HAS_VECTOR_MODULE) {
      throw new IllegalArgumentException(MISSING_MODULE);
    }
    try {
      return new OutOfLineKernel(
          Class.forName(VECTOR_KERNEL)
              .asSubclass(Kernel.class)
              .getDeclaredConstructor()
              .newInstance());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot load the vector kernel", e);
    }
  }

  /** Returns the kind that is faster once warm. The first call logs why, if that is the scalar. */
  public static KernelKind preferred() {
    return Preference.KIND;
  }

  private static final class Preference {
    static final KernelKind KIND = choose();

    private static KernelKind choose() {
      if (!HAS_VECTOR_MODULE) {
        return scalarBecause(MISSING_MODULE);
      }
      if (!JvmFlags.hasOptimizingCompiler()) {
        return scalarBecause("the vector kernel needs the optimizing compiler, which is off");
      }
      return of(KernelKind.VECTOR).lanes() > 1
          ? KernelKind.VECTOR
          : scalarBecause("this processor has no vectors of doubles");
    }

    private static KernelKind scalarBecause(String reason) {
      System.getLogger("org.plumbline.core")
          .log(Level.WARNING, "Plumbline uses its slower scalar kernel: " + reason);
      return KernelKind.SCALAR;
    }
  }
}
