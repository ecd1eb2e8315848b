package org.plumbline.core.kernel.internal;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/** What the running JVM's compiler can do. */
public final class JvmFlags {
  private JvmFlags() {}

  /** Returns whether the processor has the instruction, and the JVM uses it. */
  public static boolean hasFusedMultiplyAdd() {
    return flag("UseFMA", "false").equals("true");
  }

  /** Only the top tier of the JIT turns the Vector API into vector instructions. */
  static boolean hasOptimizingCompiler() {
    return flag("TieredStopAtLevel", "4").equals("4") && flag("UseCompiler", "true").equals("true");
  }

  private static String flag(String name, String otherwise) {
    if (ModuleLayer.boot().findModule("jdk.management").isEmpty()) {
      return otherwise;
    }
    try {
      HotSpotDiagnosticMXBean bean =
          ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
      return bean == null ? otherwise : bean.getVMOption(name).getValue();
    } catch (IllegalArgumentException notHotSpot) {
      return otherwise;
    }
  }
}
