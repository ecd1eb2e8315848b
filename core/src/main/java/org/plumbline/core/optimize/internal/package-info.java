/** Not API: it may change in any release. */
@NullMarked
package org.plumbline.core.optimize.internal;

import org.jspecify.annotations.NullMarked;
