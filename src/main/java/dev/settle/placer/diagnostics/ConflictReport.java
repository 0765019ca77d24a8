package dev.settle.placer.diagnostics;

import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Code;
import dev.settle.placer.Edit;
import dev.settle.placer.groups.Conflict;
import dev.settle.placer.groups.Groups;
import dev.settle.placer.groups.Tie;
import dev.settle.placer.groups.Witness;
import dev.settle.placer.groups.Witness.Role;
import dev.settle.placer.kernels.Devices;
import dev.settle.placer.kernels.KernelTable;
import dev.settle.placer.kernels.NodeKind;
import dev.settle.placer.workgraph.Vertex;
import dev.settle.placer.workgraph.Vertex.Label;
import dev.settle.tensorflow.Body;
import java.util.*;
import java.util.stream.Stream;

/** Reports what goes wrong while {@code Colocation} makes its groups. */
public final class ConflictReport {
  private final Devices devices;
  private final Groups groups;
  private final Findings findings;
  private final Causes causes;

  public ConflictReport(Devices devices, Groups groups, Findings findings) {
    this.devices = devices;
    this.groups = groups;
    this.findings = findings;
    this.causes = new Causes(devices, groups, findings.naming());
  }

  /** An op that is unknown or has a faulty attribute is already reported for that. */
  public void noKernel(Vertex vertex) {
    NodeKind kind = vertex.kind;
    if (kind.origin() == NodeKind.Origin.UNKNOWN || kind.fault().isPresent()) {
      return;
    }
    String op = kind.describe();
    DiagnosticBuilder finding = findings.refusal(Code.NO_KERNEL, op, vertex);
    if (!finding.isBlank()) {
      return;
    }
    String here = causes.either(devices.allTypes());
    finding.says(
        "%s cannot run on this cluster: %s has no kernel for %s."
            .formatted(findings.quote(vertex), op, here));
    List<String> types = KernelTable.standard().deviceTypes(kind.type(), kind.attributes());
    String elsewhere = kind.origin() == NodeKind.Origin.CUSTOM ? "CPU" : String.join(" or ", types);
    if (elsewhere.isEmpty()) {
      String release = "TensorFlow " + KernelTable.TENSORFLOW_VERSION;
      finding.because(
          findings.step(vertex, "is %s, for which %s has no kernel.".formatted(op, release)));
      finding.advises("Use another op, or another data type.");
    } else {
      finding.because(
          findings.step(vertex, "is %s, which has a kernel only for %s.".formatted(op, elsewhere)));
      finding.advises("Add a " + elsewhere + " to the cluster, or use another op.");
    }
  }

  public void malformed(Vertex vertex) {
    String text = vertex.request.text();
    DiagnosticBuilder finding = findings.refusal(Code.MALFORMED_DEVICE, text, vertex);
    String meant = guessDevice(text.strip());
    vertex.requester.setDevice(meant).ifPresent(finding::edits);
    if (finding.isBlank()) {
      String requester = findings.quote(vertex.requester);
      finding.says("%s asks for '%s', which is not a device name.".formatted(requester, text));
      String form = "A name reads like /job:worker/task:0/device:GPU:0.";
      finding.because(findings.step(vertex.requester, "asks for '%s'. %s".formatted(text, form)));
      finding.advises(DiagnosticBuilder.adviceToAsk(requester, meant));
    }
  }

  /**
   * Returns a malformed request with its missing prefix added, or empty if that does not mend it.
   */
  private static String guessDevice(String text) {
    return Stream.of("", "/", "/device:")
        .flatMap(start -> DeviceName.parse(start + text).stream())
        .findFirst()
        .orElse(DeviceName.ANY)
        .toString();
  }

  public void dangling(Label label) {
    Vertex writer = label.writer();
    if (writer == null || writer.node == null) {
      return;
    }
    Body body = writer.node.body();
    DiagnosticBuilder finding =
        findings.warning(Code.DANGLING_COLOCATION, List.of(body, label.written()), writer);
    label.drop().ifPresent(finding::edits);
    if (finding.isBlank()) {
      String effect =
          body.isMain()
              ? "A Session accepts that, but import_graph_def does not."
              : "TensorFlow accepts that in a function.";
      finding.says(
          "%s has loc:@%s in its _class, which names no node. %s"
              .formatted(findings.quote(writer), label.written(), effect));
      finding.because(findings.step(writer, "is tied by it only to nodes with the same entry."));
      finding.advises(adviceToDrop(writer, label));
    }
  }

  /** Reports a tie whose ends cannot share a device. TensorFlow's message names {@code blamed}. */
  public void failedJoin(Tie tie, Vertex blamed, Conflict conflict) {
    DiagnosticBuilder finding = findings.refusal(conflict.code(), conflict.cause(tie), blamed);
    finding.involves(findings.name(tie.first())).involves(findings.name(tie.second()));
    String advice = repair(finding, tie, conflict);
    if (finding.isBlank()) {
      String one = subject(conflict.left(), tie.first());
      String other = subject(conflict.right(), tie.second());
      String needs =
          "they need " + conflict.first().request() + " and " + conflict.second().request();
      String problem = conflict.isAboutTypes() ? "no device type has kernels for both" : needs;
      finding.says("%s and %s must share a device, but %s.".formatted(one, other, problem));
      explain(finding.advises(advice), tie, conflict);
    }
  }

  /** Reports a {@code _class} tie that soft placement skips, unless TensorFlow itself added it. */
  public void skippedColocation(Tie.SharedLabel tie, Conflict conflict) {
    Optional<Edit> drop = tie.label().drop();
    if (drop.isEmpty()) {
      return;
    }
    DiagnosticBuilder finding =
        findings.warning(Code.COLOCATION_DROPPED, conflict.cause(tie), tie.first());
    finding.edits(drop.get());
    if (finding.isBlank()) {
      String ends = findings.quote(tie.first()) + " to " + findings.quote(tie.second());
      finding.says("Soft placement ignores the tie of " + ends + ", since no device suits both.");
      explain(finding.advises(adviceToDrop(tie.first(), tie.label())), tie, conflict);
    }
  }

  private String subject(List<Witness> witnesses, Vertex end) {
    return witnesses.isEmpty() ? findings.quote(end) : causes.quote(witnesses.get(0));
  }

  private void explain(DiagnosticBuilder finding, Tie tie, Conflict conflict) {
    finding.because(causes.from(conflict.left(), tie.first()));
    finding.because(causes.from(conflict.right(), tie.second()));
    causes.describe(tie).ifPresent(finding::because);
  }

  /** Adds the smallest edit that lets the tie hold or ends it, and returns it in words. */
  private String repair(DiagnosticBuilder finding, Tie tie, Conflict conflict) {
    if (tie instanceof Tie.SharedLabel colocation) {
      Vertex writer = tie.first();
      boolean isAlone = groups.size(writer) == 1 && !writer.kind.createsResource();
      if (isAlone && writer.hasOwnRequest() && !conflict.isAboutTypes()) {
        writer.setDevice("").ifPresent(finding::edits);
        return DiagnosticBuilder.adviceToAsk(findings.quote(writer), "");
      }
      Optional<Edit> drop = colocation.label().drop();
      if (drop.isPresent()) {
        finding.edits(drop.get());
        return adviceToDrop(writer, colocation.label());
      }
    }
    if (conflict.isAboutTypes()) {
      return "Use an op or a data type that has a kernel on the other's device type.";
    }
    return move(finding, conflict.sides());
  }

  /** Moves the weaker demand, or the later of two equals, so every tie of a cause gets one edit. */
  private String move(DiagnosticBuilder finding, List<Witness> sides) {
    if (sides.size() < 2 || !sides.get(1).isEditable()) {
      return "Create the resources that the function takes on one device.";
    }
    Witness mover = sides.get(1);
    String device = mover.role() == Role.RESOURCE ? sides.get(0).name().toString() : "";
    mover.origin().requester.setDevice(device).ifPresent(finding::edits);
    return DiagnosticBuilder.adviceToAsk(causes.quote(mover), device);
  }

  private String adviceToDrop(Vertex writer, Label label) {
    return "Remove loc:@%s from the _class of %s."
        .formatted(label.written(), findings.quote(writer));
  }
}
