/** The audit command. */
@NullMarked
package org.plumbline.reports.audit;

import org.jspecify.annotations.NullMarked;
