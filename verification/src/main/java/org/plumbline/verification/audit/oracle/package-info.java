/** Cases, and what each quantity is by its definition. Of core it knows only the enums' names. */
@NullMarked
package org.plumbline.verification.audit.oracle;

import org.jspecify.annotations.NullMarked;
