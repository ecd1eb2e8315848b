/** Checks a closed form against an expectation, at a stated false-alarm rate. */
@NullMarked
package org.plumbline.verification.montecarlo;

import org.jspecify.annotations.NullMarked;
