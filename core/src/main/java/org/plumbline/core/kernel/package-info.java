/** The choice between the scalar and the vector arithmetic. */
@NullMarked
package org.plumbline.core.kernel;

import org.jspecify.annotations.NullMarked;
