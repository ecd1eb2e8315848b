/** Checks core against independent oracles, and those checks against planted faults. */
@NullMarked
package org.plumbline.verification.audit;

import org.jspecify.annotations.NullMarked;
