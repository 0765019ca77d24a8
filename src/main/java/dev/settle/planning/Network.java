package dev.settle.planning;

/** The links between devices. */
@FunctionalInterface
public interface Network {
  /** Returns the link from one device to a different one. */
  Link between(int from, int to);
}
