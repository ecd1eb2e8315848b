/** The check command. */
@NullMarked
package org.plumbline.reports.check;

import org.jspecify.annotations.NullMarked;
