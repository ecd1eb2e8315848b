/** The suite command. */
@NullMarked
package org.plumbline.reports.suite;

import org.jspecify.annotations.NullMarked;
