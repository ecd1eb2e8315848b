/** Not API: it may change in any release. */
@NullMarked
package org.plumbline.benchmarks.tracking.internal;

import org.jspecify.annotations.NullMarked;
