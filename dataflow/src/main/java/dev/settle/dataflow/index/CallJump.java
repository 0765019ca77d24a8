package dev.settle.dataflow.index;

/**
 * A jump that enters or leaves a function. It may do both, as one from a loop's body to its
 * condition does.
 *
 * @param call the instance of the op that calls
 * @param testsInCallee whether the values that its guard tests are in the function that it leaves
 * @param isKnown whether it is known to which side of the call each value that it carries goes
 */
public record CallJump(
    int call, boolean leavesCallee, boolean entersCallee, boolean testsInCallee, boolean isKnown) {}
