package org.plumbline.core.objective;

/** The running counts behind {@link Work}. */
final class WorkCounter {
  long values;
  long gradients;
  long curvatures;
  long hessianVectors;
  long normalMatrices;
  long rangePatterns;

  Work snapshot() {
    return new Work(values, gradients, curvatures, hessianVectors, normalMatrices, rangePatterns);
  }
}
