package dev.settle.passes.builtin.variables;

import dev.settle.graph.Attribute;
import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.Text;
import dev.settle.graph.Type;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.passes.Pass;
import dev.settle.passes.PassContext;
import dev.settle.passes.PassException;
import dev.settle.passes.builtin.support.TfOps;
import dev.settle.placer.workgraph.Scope;
import dev.settle.tensorflow.registry.DataTypes;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;

/** Brings TensorFlow 1's variables into the resource world, if they are only ever read. */
final class ReadonlyReferencesToResources implements Pass {
  private static final String CONTAINER = "container";
  private static final String SHARED_NAME = "shared_name";
  private static final String LOCATION = "loc:@";

  @Override
  public String name() {
    return "tf-readonly-references-to-resources";
  }

  @Override
  public String description() {
    return "Turns each tf.VariableV2 that is only read into a resource variable.";
  }

  @Override
  public Scope scope() {
    return Scope.FUNCTION;
  }

  @Override
  public void run(PassContext context) {
    // The new ops share their types, which are then built and printed once.
    IdentityHashMap<Type, Type> contents = new IdentityHashMap<>();
    IdentityHashMap<Type, Type> handles = new IdentityHashMap<>();
    for (Op function : context.targets()) {
      List<Op> variables =
          function.postOrder().stream().filter(op -> op.is("tf.VariableV2")).toList();
      variables.forEach(ReadonlyReferencesToResources::requireOnlyReads);
      for (Op variable : variables) {
        if (variable.result(0).hasUses()) {
          Type content = contents.computeIfAbsent(variable.result(0).type(), DataTypes::referent);
          replaceReads(
              variable,
              content,
              handles.computeIfAbsent(content, ReadonlyReferencesToResources::handleOf));
        }
        variable.erase();
      }
    }
  }

  private static void requireOnlyReads(Op variable) {
    for (Value result : variable.results()) {
      for (Use use : result.uses()) {
        if (!use.user().is(TfOps.IDENTITY)) {
          throw PassException.about(
              variable, "expects all users to be 'tf.Identity', but got user " + use.user().name());
        }
      }
    }
  }

  private static Type handleOf(Type content) {
    return Type.tensor(new Type.Named("!tf_type.resource<" + content + ">"));
  }

  private static void replaceReads(Op variable, Type content, Type handleType) {
    Value handle =
        Builder.before(variable)
            .op("tf.VarHandleOp")
            .with(CONTAINER, Text.of(variable.attributes().text(CONTAINER).orElse("")))
            .with(SHARED_NAME, Text.of(nameOf(variable)))
            .on(variable.device().orElse(""))
            .at(variable.location())
            .value(handleType);
    for (Use use : variable.result(0).uses()) {
      Op identity = use.user();
      Value old = identity.result(0);
      Type type = TfOps.usersAccept(old, content) ? content : old.type();
      Op read = Builder.before(identity).op(TfOps.READ, handle).at(identity.location()).build(type);
      identity.replaceWith(read.results());
    }
  }

  private static String nameOf(Op variable) {
    String shared = variable.attributes().text(SHARED_NAME).orElse("");
    if (!shared.isEmpty()) {
      return shared;
    }
    Attribute.Array classes =
        classesOf(variable)
            .or(() -> classesOf(variable.result(0).uses().get(0).user()))
            .orElseThrow(
                () ->
                    PassException.about(variable, "has no '_class' and 'shared_name' attributes"));
    List<String> names = new ArrayList<>();
    for (Attribute entry : classes.elements()) {
      if (entry instanceof Text text && text.text().startsWith(LOCATION)) {
        names.add(text.text());
      }
    }
    if (names.size() != 1) {
      String expected = names.isEmpty() ? "variable name" : "only one named location";
      throw PassException.about(
          variable, "expects " + expected + " in '_class' attribute, but got " + classes);
    }
    return names.get(0).substring(LOCATION.length());
  }

  private static Optional<Attribute.Array> classesOf(Op op) {
    return op.attributes().get("_class", Attribute.Array.class);
  }
}
