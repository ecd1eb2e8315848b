package org.plumbline.core.kernel.internal;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.stream.Stream;

/**
 * Calls a method in a way that the JIT cannot inline. Vector code that is inlined into a pass can
 * run into the compiler's limits, and then boxes its vectors for good: several times slower, in
 * some JVMs and not in others. The JIT never looks through a method handle in an instance field.
 */
final class OutOfLineCall {
  /** Takes the receiver as an {@code Object}, and then the method's arguments. */
  final MethodHandle handle;

  /** Finds the owner's only method of that name. */
  OutOfLineCall(Class<?> owner, String name) {
    Stream<Method> methods = Stream.of(owner.getDeclaredMethods());
    Method method = methods.filter(m -> m.getName().equals(name)).findAny().orElseThrow();
    try {
      MethodHandle exact = MethodHandles.lookup().unreflect(method);
      handle = exact.asType(exact.type().changeParameterType(0, Object.class));
    } catch (IllegalAccessException e) {
      throw new LinkageError("cannot reach " + name, e);
    }
  }

  /** Calls a method that has no arguments. */
  void on(Object receiver) {
    try {
      handle.invokeExact(receiver);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  /** No such method declares a checked exception. */
  static RuntimeException unchecked(Throwable failure) {
    if (failure instanceof Error error) {
      throw error;
    }
    return (RuntimeException) failure;
  }
}
