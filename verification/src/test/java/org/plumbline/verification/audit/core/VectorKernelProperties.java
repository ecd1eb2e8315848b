package org.plumbline.verification.audit.core;

import org.plumbline.core.kernel.KernelKind;

class VectorKernelProperties extends KernelContract {
  VectorKernelProperties() {
    super(KernelKind.VECTOR);
  }
}
