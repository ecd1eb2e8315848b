package org.plumbline.verification.audit.core;

import org.plumbline.core.kernel.KernelKind;

class ScalarKernelProperties extends KernelContract {
  ScalarKernelProperties() {
    super(KernelKind.SCALAR);
  }
}
