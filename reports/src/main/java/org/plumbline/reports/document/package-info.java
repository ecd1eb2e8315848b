/** A report in a form that every renderer can draw. */
@NullMarked
package org.plumbline.reports.document;

import org.jspecify.annotations.NullMarked;
