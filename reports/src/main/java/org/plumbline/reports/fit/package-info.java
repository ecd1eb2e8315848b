/** The fit, predict and tolerance commands. */
@NullMarked
package org.plumbline.reports.fit;

import org.jspecify.annotations.NullMarked;
