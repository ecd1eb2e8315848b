package org.plumbline.core.kernel.internal;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/**
 * Calls a method without arguments so that the JIT cannot inline it, as {@link OutOfLineKernel}.
 */
final class OutOfLineCall<T> {
  private final MethodHandle handle;

  OutOfLineCall(Class<T> owner, String method) {
    try {
      handle =
          MethodHandles.lookup()
              .findVirtual(owner, method, MethodType.methodType(void.class))
              .asType(MethodType.methodType(void.class, Object.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot reach " + method, e);
    }
  }

  void on(T receiver) {
    try {
      handle.invokeExact(receiver);
    } catch (Throwable e) {
      throw OutOfLineKernel.unchecked(e);
    }
  }
}
