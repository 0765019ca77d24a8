package dev.settle.placer;

import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Groups.Outcome;
import dev.settle.placer.Vertex.Label;
import dev.settle.placer.Witness.Role;
import dev.settle.tensorflow.Node;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;

/** Reports what goes wrong while {@link Colocation} makes its groups. */
final class ConflictReport {
  private final Devices devices;
  private final Groups groups;
  private final Findings findings;
  private final Causes causes;

  ConflictReport(Devices devices, Groups groups, Findings findings) {
    this.devices = devices;
    this.groups = groups;
    this.findings = findings;
    this.causes = new Causes(devices, groups, findings.naming());
  }

  /** An op that is unknown or has a faulty attribute is already reported for that. */
  void noKernel(Vertex vertex) {
    OpKind kind = vertex.kind;
    if (kind.origin() == OpKind.Origin.UNKNOWN || kind.fault().isPresent()) {
      return;
    }
    String op = kind.describe();
    Draft draft = findings.refusal(Code.NO_KERNEL, op, vertex);
    if (draft.isBlank()) {
      String here = causes.either(devices.allTypes());
      List<String> elsewhere = KernelTable.standard().deviceTypes(kind.type(), kind.attributes());
      String others = String.join(" or ", elsewhere);
      draft.says(
          findings.quote(vertex)
              + " cannot run on this cluster: "
              + op
              + " has no kernel for "
              + here
              + ".");
      String kernels = elsewhere.isEmpty() ? "no kernel for that" : "a kernel only for " + others;
      draft.because(
          findings.step(
              vertex,
              "is "
                  + op
                  + ", and TensorFlow "
                  + KernelTable.TENSORFLOW_VERSION
                  + " has "
                  + kernels
                  + "."));
      draft.advises(
          elsewhere.isEmpty()
              ? "Use another op, or another data type."
              : "Add a " + others + " to the cluster, or use another op.");
    }
  }

  void malformed(Vertex vertex) {
    String text = vertex.request.text();
    Draft draft = findings.refusal(Code.MALFORMED_DEVICE, text, vertex);
    String meant =
        DeviceName.parse("/" + text.strip())
            .or(() -> DeviceName.parse("/device:" + text.strip()))
            .or(() -> DeviceName.parse(text.strip()))
            .map(DeviceName::toString)
            .orElse("");
    vertex.asker.setDevice(meant).ifPresent(draft::edits);
    if (draft.isBlank()) {
      draft.says(
          findings.quote(vertex.asker) + " asks for '" + text + "', which is not a device name.");
      draft.because(
          findings.step(
              vertex.asker,
              "asks for '" + text + "'. A name reads like /job:worker/task:0/device:GPU:0."));
      draft.advises(Vertex.adviceToAsk(findings.quote(vertex.asker), meant));
    }
  }

  void dangling(Label label) {
    Vertex writer = label.writer();
    if (writer == null || writer.node == null) {
      return;
    }
    Node node = writer.node;
    Draft draft =
        findings.warning(Code.DANGLING_COLOCATION, List.of(node.body(), label.written()), writer);
    label.drop().ifPresent(draft::edits);
    if (draft.isBlank()) {
      String entry = "loc:@" + label.written();
      String effect =
          node.body().isMain()
              ? "A Session accepts that, but import_graph_def does not."
              : "TensorFlow accepts that in a function.";
      draft.says(
          findings.quote(writer)
              + " has "
              + entry
              + " in its _class, which names no node. "
              + effect);
      draft.because(
          findings.step(writer, "is tied by it only to other nodes with the same entry."));
      draft.advises("Remove " + entry + " from the _class of " + findings.quote(writer) + ".");
    }
  }

  /**
   * Reports a tie whose ends, with the constraints {@code first} and {@code second}, stay apart.
   */
  void failedJoin(Tie tie, Vertex blamed, Outcome outcome, Constraint first, Constraint second) {
    Clash clash = Clash.between(outcome, first, second);
    Draft draft = findings.refusal(clash.code(), clash.cause(tie), blamed);
    String advice = repair(draft, tie, clash);
    if (draft.isBlank()) {
      String problem =
          clash.code() == Code.NO_COMMON_DEVICE_TYPE
              ? "no device type has kernels for both"
              : "they need " + clash.first().request() + " and " + clash.second().request();
      draft.says(both(tie, clash) + " must share a device, but " + problem + ".").advises(advice);
      explain(draft, tie, clash);
    }
  }

  void skippedColocation(Tie.Colocation tie, Outcome outcome, Constraint first, Constraint second) {
    Clash clash = Clash.between(outcome, first, second);
    Optional<Edit> drop = tie.label().drop();
    if (drop.isEmpty()) {
      return;
    }
    Draft draft =
        findings.warning(Code.COLOCATION_DROPPED, clash.cause(tie), tie.first()).edits(drop.get());
    if (draft.isBlank()) {
      draft.says(
          "Soft placement ignores the tie of "
              + findings.quote(tie.first())
              + " to "
              + findings.quote(tie.second())
              + ", since no device suits both.");
      draft.advises(adviceToDrop(tie));
      explain(draft, tie, clash);
    }
  }

  private String both(Tie tie, Clash clash) {
    String one =
        clash.left().isEmpty() ? findings.quote(tie.first()) : causes.quote(clash.left().get(0));
    String other =
        clash.right().isEmpty() ? findings.quote(tie.second()) : causes.quote(clash.right().get(0));
    return one + " and " + other;
  }

  private void explain(Draft draft, Tie tie, Clash clash) {
    draft.because(causes.from(clash.left(), tie.first()));
    draft.because(causes.from(clash.right(), tie.second()));
    causes.describe(tie).ifPresent(draft::because);
  }

  /** Adds the smallest edit that lets the tie hold or ends it, and returns it in words. */
  private String repair(Draft draft, Tie tie, Clash clash) {
    draft.involves(findings.name(tie.first())).involves(findings.name(tie.second()));
    boolean isAboutNames = clash.code() != Code.NO_COMMON_DEVICE_TYPE;
    if (tie instanceof Tie.Colocation colocation) {
      Vertex writer = tie.first();
      if (isAboutNames
          && writer.asks()
          && groups.size(writer) == 1
          && !writer.kind.createsResource()) {
        writer.setDevice("").ifPresent(draft::edits);
        return Vertex.adviceToAsk(findings.quote(writer), "");
      }
      if (colocation.label().drop().isPresent()) {
        draft.edits(colocation.label().drop().get());
        return adviceToDrop(colocation);
      }
    }
    if (!isAboutNames) {
      return "Use an op or a data type that has a kernel on the other's device type.";
    }
    return move(draft, clash.right(), clash.left())
        .or(() -> move(draft, clash.left(), clash.right()))
        .orElse("Create the resources that the function takes on one device.");
  }

  private Optional<String> move(Draft draft, List<Witness> movers, List<Witness> stayers) {
    if (movers.isEmpty() || stayers.isEmpty() || !movers.get(0).isEditable()) {
      return Optional.empty();
    }
    Witness mover = movers.get(0);
    String device = mover.role() == Role.RESOURCE ? stayers.get(0).name().toString() : "";
    mover.origin().asker.setDevice(device).ifPresent(draft::edits);
    return Optional.of(Vertex.adviceToAsk(causes.quote(mover), device));
  }

  private String adviceToDrop(Tie.Colocation tie) {
    return "Remove loc:@"
        + tie.label().written()
        + " from the _class of "
        + findings.quote(tie.first())
        + ".";
  }

  /** Two constraints that cannot be merged, with the witnesses on each side of the fault. */
  private record Clash(
      Code code, Constraint first, Constraint second, List<Witness> left, List<Witness> right) {
    static Clash between(Outcome outcome, Constraint first, Constraint second) {
      if (outcome == Outcome.NO_COMMON_TYPE) {
        return new Clash(
            Code.NO_COMMON_DEVICE_TYPE, first, second, first.limits(), second.limits());
      }
      Code code =
          first.canShareResources(second) ? Code.COLOCATION_CONFLICT : Code.RESOURCE_CONFLICT;
      return new Clash(
          code,
          first,
          second,
          first.opposing(second.request()).stream().toList(),
          second.opposing(first.request()).stream().toList());
    }

    /**
     * Nodes that ask for one device and are all tied to one other node have one cause. So have all
     * the nodes that use the same two resources.
     */
    Object cause(Tie tie) {
      Object anchor = right.isEmpty() ? tie.second().identity() : right.get(0).origin().identity();
      if (code == Code.COLOCATION_CONFLICT || left.isEmpty()) {
        return List.of(anchor, first.request());
      }
      return new HashSet<>(List.of(anchor, left.get(0).origin().identity()));
    }
  }
}
