package dev.settle.dataflow;

import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Guard;
import java.util.Optional;

/**
 * One value carried by a flow edge, such as a call's operand to the callee's argument. Source and
 * target are in the order of execution, whichever way the analysis runs.
 *
 * @param from the op that sends the value: the branch, call, yield or return
 * @param use the operand of {@code from} that is sent, if the value is one
 * @param source the value that is sent
 * @param target the block argument or result that receives it
 * @param guard the condition under which it is sent
 * @param isAssumed whether the value crosses an op whose flow is unknown. All that goes into such
 *     an op is mixed, so only the end that gets the fact is known, and it stands as both source and
 *     target.
 */
public record Link(
    Op from, Optional<Use> use, Value source, Value target, Guard guard, boolean isAssumed) {}
