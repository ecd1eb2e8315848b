/** The series and estimates of Ruiz de Angulo and Torras that training does not need. */
@NullMarked
package org.plumbline.verification.papers;

import org.jspecify.annotations.NullMarked;
