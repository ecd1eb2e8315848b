/** The reproduce command. */
@NullMarked
package org.plumbline.reports.reproduce;

import org.jspecify.annotations.NullMarked;
