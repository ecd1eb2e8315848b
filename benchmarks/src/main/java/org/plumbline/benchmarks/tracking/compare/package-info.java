/** Judges two sets of JMH results at a known false-alarm rate. */
@NullMarked
package org.plumbline.benchmarks.tracking.compare;

import org.jspecify.annotations.NullMarked;
