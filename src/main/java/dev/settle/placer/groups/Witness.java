package dev.settle.placer.groups;

import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.workgraph.Vertex;

/**
 * A vertex that accounts for part of a group's {@link Constraint}.
 *
 * @param name the device that it demands, which sets no field if it only limits the types
 * @param member the vertex of the group through which it acts
 * @param path the calls that lead from the group's graph to that of {@code origin}
 * @param origin the vertex itself, which is {@code member} unless it is inside a deep call
 */
public record Witness(Role role, DeviceName name, Vertex member, String path, Vertex origin) {
  /** What it contributes. Those that demand a device come first, from strongest to weakest. */
  public enum Role {
    /** It is an argument or result that the caller keeps on a device. */
    BOUNDARY,
    /** It is in a function that runs wholly on the device of its call. */
    CALLER,
    /** It creates a resource on the device that it asks for. */
    RESOURCE,
    REQUEST,
    /** Soft placement cancelled part of its request against another. */
    CLASH,
    /** It lacks a kernel for some device type. */
    KERNEL,
    /** It handles a value that cannot leave the host. */
    HOST_ONLY
  }

  public static Witness of(Role role, DeviceName name, Vertex vertex) {
    return new Witness(role, name, vertex, "", vertex);
  }

  public boolean limitsTypes() {
    return role == Role.KERNEL || role == Role.HOST_ONLY;
  }

  boolean demandsDevice() {
    return !limitsTypes() && role != Role.CLASH;
  }

  /** Returns whether the demand is written in a node's {@code device}. */
  public boolean isEditable() {
    return (role == Role.RESOURCE || role == Role.REQUEST) && origin.requester.node != null;
  }

  Witness as(Role other) {
    return new Witness(other, name, member, path, origin);
  }

  /** Returns this witness of a function as the graph that makes the call sees it. */
  public Witness through(Vertex call, Vertex port) {
    return new Witness(role, name, port, call.shownName() + "/" + path, origin);
  }
}
