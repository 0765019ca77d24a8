package dev.settle.sharding.check.faults;

import dev.settle.placer.Diagnostic.Severity;
import dev.settle.sharding.program.OpInstance;
import java.util.Optional;

/**
 * One place where a fault shows.
 *
 * @param cause equal for the sites of one finding, such as those in equal layers
 * @param value the numbered value that it concerns
 * @param op the op that it concerns, if any does
 * @param bytes how much it wastes on each device
 */
public record FaultSite(
    Object cause, Severity severity, int value, Optional<OpInstance> op, long bytes) {}
