package org.plumbline.verification.derivative;

import org.plumbline.core.Progress;

/** The options of a {@link DerivativeCheck}. */
record Settings(double tolerance, long seed, int entryLimit, Progress progress) {}
