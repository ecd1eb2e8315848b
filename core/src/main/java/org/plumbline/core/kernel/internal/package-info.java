/** Not API: it may change in any release. */
@NullMarked
package org.plumbline.core.kernel.internal;

import org.jspecify.annotations.NullMarked;
