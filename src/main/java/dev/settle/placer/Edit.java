package dev.settle.placer;

/** A change to the {@code device} or {@code _class} of one node of a model's file. */
public sealed interface Edit {
  /** Returns the library function that holds the node, or the empty string for the main graph. */
  String function();

  /** Returns the node's own name in that function or graph. */
  String node();

  /** Sets the node's request. The empty string clears it. */
  record SetDevice(String function, String node, String device) implements Edit {}

  /** Removes the entry {@code loc:@target} from the node's {@code _class}. */
  record DropColocation(String function, String node, String target) implements Edit {}
}
