/** Explains a regression by two Flight Recorder profiles. */
@NullMarked
package org.plumbline.benchmarks.tracking.profile;

import org.jspecify.annotations.NullMarked;
