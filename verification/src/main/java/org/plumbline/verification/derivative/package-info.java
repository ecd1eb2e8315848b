/** Checks anyone's derivatives, with no step or tolerance to tune. */
@NullMarked
package org.plumbline.verification.derivative;

import org.jspecify.annotations.NullMarked;
