package dev.settle.placer;

import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Vertex.Label;
import dev.settle.placer.Witness.Role;
import dev.settle.tensorflow.Body;
import java.util.*;
import java.util.stream.Stream;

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
    if (!draft.isBlank()) {
      return;
    }
    String here = causes.either(devices.allTypes());
    draft.says(
        "%s cannot run on this cluster: %s has no kernel for %s."
            .formatted(findings.quote(vertex), op, here));
    List<String> types = KernelTable.standard().deviceTypes(kind.type(), kind.attributes());
    String elsewhere = kind.origin() == OpKind.Origin.CUSTOM ? "CPU" : String.join(" or ", types);
    if (elsewhere.isEmpty()) {
      String release = "TensorFlow " + KernelTable.TENSORFLOW_VERSION;
      draft.because(
          findings.step(vertex, "is %s, for which %s has no kernel.".formatted(op, release)));
      draft.advises("Use another op, or another data type.");
    } else {
      draft.because(
          findings.step(vertex, "is %s, which has a kernel only for %s.".formatted(op, elsewhere)));
      draft.advises("Add a " + elsewhere + " to the cluster, or use another op.");
    }
  }

  void malformed(Vertex vertex) {
    String text = vertex.request.text();
    Draft draft = findings.refusal(Code.MALFORMED_DEVICE, text, vertex);
    String meant = guessDevice(text.strip());
    vertex.asker.setDevice(meant).ifPresent(draft::edits);
    if (draft.isBlank()) {
      String asker = findings.quote(vertex.asker);
      draft.says("%s asks for '%s', which is not a device name.".formatted(asker, text));
      String form = "A name reads like /job:worker/task:0/device:GPU:0.";
      draft.because(findings.step(vertex.asker, "asks for '%s'. %s".formatted(text, form)));
      draft.advises(Draft.adviceToAsk(asker, meant));
    }
  }

  /** Returns the name that a request becomes with its missing start, or else the empty one. */
  private static String guessDevice(String text) {
    return Stream.of("", "/", "/device:")
        .flatMap(start -> DeviceName.parse(start + text).stream())
        .findFirst()
        .orElse(DeviceName.ANY)
        .toString();
  }

  void dangling(Label label) {
    Vertex writer = label.writer();
    if (writer == null || writer.node == null) {
      return;
    }
    Body body = writer.node.body();
    Draft draft =
        findings.warning(Code.DANGLING_COLOCATION, List.of(body, label.written()), writer);
    label.drop().ifPresent(draft::edits);
    if (draft.isBlank()) {
      String effect =
          body.isMain()
              ? "A Session accepts that, but import_graph_def does not."
              : "TensorFlow accepts that in a function.";
      draft.says(
          "%s has loc:@%s in its _class, which names no node. %s"
              .formatted(findings.quote(writer), label.written(), effect));
      draft.because(findings.step(writer, "is tied by it only to nodes with the same entry."));
      draft.advises(adviceToDrop(writer, label));
    }
  }

  /** Reports a tie whose ends cannot share a device. TensorFlow's message names {@code blamed}. */
  void failedJoin(Tie tie, Vertex blamed, Clash clash) {
    Draft draft = findings.refusal(clash.code(), clash.cause(tie), blamed);
    draft.involves(findings.name(tie.first())).involves(findings.name(tie.second()));
    String advice = repair(draft, tie, clash);
    if (draft.isBlank()) {
      String one = subject(clash.left(), tie.first());
      String other = subject(clash.right(), tie.second());
      String needs = "they need " + clash.first().request() + " and " + clash.second().request();
      String problem = clash.isAboutTypes() ? "no device type has kernels for both" : needs;
      draft.says("%s and %s must share a device, but %s.".formatted(one, other, problem));
      explain(draft.advises(advice), tie, clash);
    }
  }

  /** Reports a {@code _class} tie that soft placement skips, unless TensorFlow itself added it. */
  void skippedColocation(Tie.Colocation tie, Clash clash) {
    Optional<Edit> drop = tie.label().drop();
    if (drop.isEmpty()) {
      return;
    }
    Draft draft = findings.warning(Code.COLOCATION_DROPPED, clash.cause(tie), tie.first());
    draft.edits(drop.get());
    if (draft.isBlank()) {
      String ends = findings.quote(tie.first()) + " to " + findings.quote(tie.second());
      draft.says("Soft placement ignores the tie of " + ends + ", since no device suits both.");
      explain(draft.advises(adviceToDrop(tie.first(), tie.label())), tie, clash);
    }
  }

  private String subject(List<Witness> witnesses, Vertex end) {
    return witnesses.isEmpty() ? findings.quote(end) : causes.quote(witnesses.get(0));
  }

  private void explain(Draft draft, Tie tie, Clash clash) {
    draft.because(causes.from(clash.left(), tie.first()));
    draft.because(causes.from(clash.right(), tie.second()));
    causes.describe(tie).ifPresent(draft::because);
  }

  /** Adds the smallest edit that lets the tie hold or ends it, and returns it in words. */
  private String repair(Draft draft, Tie tie, Clash clash) {
    if (tie instanceof Tie.Colocation colocation) {
      Vertex writer = tie.first();
      boolean isAlone = groups.size(writer) == 1 && !writer.kind.createsResource();
      if (isAlone && writer.asks() && !clash.isAboutTypes()) {
        writer.setDevice("").ifPresent(draft::edits);
        return Draft.adviceToAsk(findings.quote(writer), "");
      }
      Optional<Edit> drop = colocation.label().drop();
      if (drop.isPresent()) {
        draft.edits(drop.get());
        return adviceToDrop(writer, colocation.label());
      }
    }
    if (clash.isAboutTypes()) {
      return "Use an op or a data type that has a kernel on the other's device type.";
    }
    return move(draft, clash.sides());
  }

  /** Moves the weaker demand, or the later of two alike, so that all ties of a cause agree. */
  private String move(Draft draft, List<Witness> sides) {
    if (sides.size() < 2 || !sides.get(1).isEditable()) {
      return "Create the resources that the function takes on one device.";
    }
    Witness mover = sides.get(1);
    String device = mover.role() == Role.RESOURCE ? sides.get(0).name().toString() : "";
    mover.origin().asker.setDevice(device).ifPresent(draft::edits);
    return Draft.adviceToAsk(causes.quote(mover), device);
  }

  private String adviceToDrop(Vertex writer, Label label) {
    return "Remove loc:@%s from the _class of %s."
        .formatted(label.written(), findings.quote(writer));
  }
}
