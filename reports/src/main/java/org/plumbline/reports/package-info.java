/** The entry point of the command line. Nothing in this module is API. */
@NullMarked
package org.plumbline.reports;

import org.jspecify.annotations.NullMarked;
