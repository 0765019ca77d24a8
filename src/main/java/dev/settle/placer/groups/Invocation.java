package dev.settle.placer.groups;

import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.groups.Witness.Role;
import dev.settle.placer.kernels.DeviceTypes;
import dev.settle.placer.kernels.Devices;
import dev.settle.placer.workgraph.Vertex;
import dev.settle.placer.workgraph.WorkGraph;
import dev.settle.tensorflow.Body;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tensorflow.proto.DataType;

/**
 * A body with all that its placement depends on. Calls that agree in these share one placement.
 *
 * @param device the device of the call, which the body's nodes prefer, or {@link Devices#NONE}
 * @param arguments the device that each argument arrives on, as far as that is known
 */
public record Invocation(Body body, Mode mode, boolean soft, int device, List<Integer> arguments) {
  /** How the body gets its devices. */
  public enum Mode {
    /** The Placer runs on it. */
    PLACED,
    /** It runs on the device of its call, whatever it asks for. */
    ONE_DEVICE,
    /** XLA compiles it for the device of its call, and needs none of the usual kernels. */
    COMPILED
  }

  // A record's own methods cost a fresh JVM milliseconds at their first use.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Invocation that
        && body.equals(that.body)
        && mode == that.mode
        && soft == that.soft
        && device == that.device
        && arguments.equals(that.arguments);
  }

  @Override
  public int hashCode() {
    return Objects.hash(body, mode, soft, device, arguments);
  }

  /** Returns the invocation of a body that nothing calls. */
  public static Invocation entry(Body body, boolean soft) {
    return new Invocation(body, Mode.PLACED, soft, Devices.NONE, List.of());
  }

  /** Returns where a call on {@code device} hands over a tensor of that type. */
  public static int boundary(Devices devices, int device, DataType type) {
    if (device == Devices.NONE || type == DataType.DT_RESOURCE) {
      return Devices.NONE;
    }
    boolean staysOnHost = type == DataType.DT_INT32 || type == DataType.DT_STRING;
    return staysOnHost ? devices.host(device) : device;
  }

  /** Fixes the devices of a function's arguments and results. */
  public void pin(WorkGraph graph, Devices devices) {
    for (int i = 0; i < Math.min(arguments.size(), graph.arguments.size()); i++) {
      graph.arguments.get(i).pinned = arguments.get(i);
    }
    for (Vertex result : graph.results) {
      result.pinned = boundary(devices, device, result.kind.input(0));
    }
  }

  /** Returns what a vertex needs before it is tied to any other. */
  public Constraint constraintOf(Vertex vertex, Devices devices) {
    DeviceName any = DeviceName.ANY;
    if (vertex.pinned != Devices.NONE) {
      DeviceName name = devices.name(vertex.pinned);
      List<Witness> witness = List.of(Witness.of(Role.BOUNDARY, name, vertex));
      return new Constraint(name, any, name, devices.allTypes(), witness);
    }
    DeviceTypes types =
        mode == Mode.COMPILED
            ? devices.allTypes()
            : devices.typesFor(vertex.kind, vertex.request.name());
    DeviceName request = vertex.request.name();
    Role role = vertex.kind.createsResource() ? Role.RESOURCE : Role.REQUEST;
    if (mode != Mode.PLACED) {
      request = device == Devices.NONE ? any : devices.name(device);
      role = Role.CALLER;
    }
    List<Witness> witnesses =
        request.equals(any) ? List.of() : List.of(Witness.of(role, request, vertex));
    if (types.count() < devices.types().size()) {
      witnesses = new ArrayList<>(witnesses);
      witnesses.add(Witness.of(Role.KERNEL, any, vertex));
    }
    return new Constraint(request, role == Role.RESOURCE ? request : any, any, types, witnesses);
  }
}
