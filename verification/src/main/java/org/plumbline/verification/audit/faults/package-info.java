/** A second, plain copy of the closed forms, and the mistakes that can be planted in it. */
@NullMarked
package org.plumbline.verification.audit.faults;

import org.jspecify.annotations.NullMarked;
