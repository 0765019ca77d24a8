package dev.settle.placer.check;

import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.Diagnostic.Fix;
import dev.settle.placer.Diagnostic.Severity;
import dev.settle.tensorflow.MetaGraph;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.SignatureDef;
import dev.settle.tensorflow.TensorName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Finds the tensors that a meta graph tells TensorFlow to feed or run, but that its graph lacks.
 */
final class EntryPoints {
  private final Model model;
  private final List<Diagnostic> findings = new ArrayList<>();

  private EntryPoints(Model model) {
    this.model = model;
  }

  static List<Diagnostic> find(Model model) {
    EntryPoints check = new EntryPoints(model);
    model.metaGraph().ifPresent(check::checkAll);
    return check.findings;
  }

  private void checkAll(MetaGraph meta) {
    for (SignatureDef signature : meta.signatures().values()) {
      String owner = "The signature " + Messages.quote(signature.name());
      signature.feeds().forEach(name -> check(owner, name));
      signature.fetches().forEach(name -> check(owner, name));
    }
    meta.initOp().ifPresent(name -> check("The init op", name));
    meta.saver().ifPresent(saver -> check("The saver", saver.restore()));
  }

  /** A name without an output may stand for a node that has none. */
  private void check(String owner, TensorName name) {
    Optional<Node> node = model.main().node(name.node());
    if (node.isEmpty() || (name.output() > 0 && name.output() >= node.get().outputCount())) {
      String quoted = Messages.quote(name.toString());
      findings.add(
          new Diagnostic(
              Severity.ERROR,
              Code.MISSING_INPUT,
              "%s names %s, which the graph does not have.".formatted(owner, quoted),
              List.of(name.node()),
              List.of(),
              Fix.advice("Add " + quoted + " to the graph, or export the model without it.")));
    }
  }
}
