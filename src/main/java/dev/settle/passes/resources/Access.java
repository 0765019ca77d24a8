package dev.settle.passes.resources;

import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** The resources that an op touches, with all that it holds or calls. */
public final class Access {
  private final SortedMap<Resource, Boolean> written = new TreeMap<>();
  private boolean unknown;

  Access() {}

  /** Returns whether the op may touch anything, in which case {@link #resources} is not all. */
  public boolean isUnknown() {
    return unknown;
  }

  /** Returns whether the op touches nothing. */
  boolean isNone() {
    return !unknown && written.isEmpty();
  }

  /** Returns what the op reads or writes, in order. */
  public Iterable<Resource> resources() {
    return written.isEmpty() ? List.of() : Collections.unmodifiableSet(written.keySet());
  }

  /** Returns whether the op may change {@code resource}. */
  boolean writes(Resource resource) {
    return written.getOrDefault(resource, false);
  }

  void add(Resource resource, boolean writes) {
    written.merge(resource, writes, Boolean::logicalOr);
  }

  void addUnknown() {
    unknown = true;
  }
}
