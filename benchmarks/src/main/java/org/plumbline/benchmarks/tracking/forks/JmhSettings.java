package org.plumbline.benchmarks.tracking.forks;

import java.nio.file.Path;

/**
 * How every jar of a run is started.
 *
 * @param sharedMachine whether to run although another JMH holds the machine's lock
 * @param profiles the folder that keeps what the user's profilers write
 */
public record JmhSettings(JmhArguments arguments, boolean sharedMachine, Path profiles) {}
