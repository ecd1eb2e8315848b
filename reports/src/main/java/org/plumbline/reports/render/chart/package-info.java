/** Draws charts as SVG. */
@NullMarked
package org.plumbline.reports.render.chart;

import org.jspecify.annotations.NullMarked;
