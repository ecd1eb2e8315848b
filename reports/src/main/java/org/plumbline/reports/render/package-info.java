/** Draws a document as text, Markdown, HTML or figures. */
@NullMarked
package org.plumbline.reports.render;

import org.jspecify.annotations.NullMarked;
