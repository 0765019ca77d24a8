package dev.settle.jit;

import java.util.Locale;

/** What keeps an op out of every cluster, or two neighbours out of the same one. */
public enum Cause {
  /** The pass clusters nothing in this graph. */
  PASS_STOPPED("the pass skips this graph"),
  /** The op has {@code _XlaCompile=false}, or an attribute of the scoped allocator. */
  OPTED_OUT("an attribute rules it out"),
  /** Auto-clustering is off for the op's device. */
  NOT_ENABLED("auto-clustering is off for the device"),
  /** XLA has no kernel for the op, or none for its types. */
  NO_KERNEL("XLA has no kernel"),
  /** The pass leaves the op alone, as it does random, slow and checking ops. */
  DENIED("the pass excludes the op"),
  /** A variant, a constant string, a reference, or a resource within a function. */
  UNSUPPORTED_TYPE("the pass excludes the type"),
  /** The op's functions are missing, recursive or nested too deeply. */
  CALL_DEPTH("the functions cannot be expanded"),
  /** The op is stateful, and XLA needs its result in order to compile another. */
  MUST_BE_CONSTANT("a stateful op's result must be constant"),
  /** The op starts an iteration of a loop, or is an argument or result of the graph. */
  BOUNDARY("it marks the boundary of a loop or function"),
  /** The two run under different conditions. */
  CONDITIONS("the conditions differ"),
  /** No one device can run both. */
  DEVICES("the devices differ"),
  /** One cluster would have to wait for another device. */
  DEVICE_WAIT("a cluster would wait for another device"),
  /** The two are in different XLA scopes. */
  SCOPES("the scopes differ"),
  /** Together they would be over the size limit. */
  TOO_LARGE("the cluster would be too large"),
  /** A write of a resource comes before a read. */
  RESOURCE_ORDER("a resource is written and then read"),
  /** A path leaves one and enters the other, so one cluster would wait for itself. */
  CYCLE("a cycle would close"),
  /** The op's cluster has too few ops to be compiled. */
  TOO_SMALL("the cluster would be too small"),
  /** The op is a {@code Fill} that nothing in its cluster uses. */
  UNUSED_FILL("a Fill is used only outside its cluster");

  private final String summary;

  Cause(String summary) {
    this.summary = summary;
  }

  /** Returns the name as it is printed, such as {@code no-kernel}. */
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Returns the cause in a few words. */
  public String summary() {
    return summary;
  }
}
