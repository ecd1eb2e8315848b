/** The verdicts that every check gives. */
@NullMarked
package org.plumbline.verification;

import org.jspecify.annotations.NullMarked;
