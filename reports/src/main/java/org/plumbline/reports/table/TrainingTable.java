package org.plumbline.reports.table;

import java.nio.file.Path;
import java.util.List;
import org.plumbline.core.train.Dataset;

/**
 * What was read from a file.
 *
 * @param description how the file is written, such as "separated by tabs, no header"
 * @param dropped one phrase for each kind of line, row or column that was left out
 * @param warnings sentences about what may make a fit misleading
 * @param missingCodes the cells that were taken for missing, beyond the usual ones
 */
public record TrainingTable(
    Path file,
    Dataset data,
    String description,
    List<String> dropped,
    List<String> warnings,
    List<String> missingCodes) {}
