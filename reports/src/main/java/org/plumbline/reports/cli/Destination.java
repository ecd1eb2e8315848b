package org.plumbline.reports.cli;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a {@code Path} option that the command writes to, such as {@code --model}. Before the
 * command starts, {@link Commands} refuses it if it cannot be written, or if it is the same file as
 * any other {@code Path} on the command line, be that an input or another output.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface Destination {
  /** Returns whether the path names a folder to write into. */
  boolean folder() default false;
}
